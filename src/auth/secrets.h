// Passwords, tokens and signatures. The configuration holds only hashes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace descry::auth {

// Argon2id, with its parameters and salt in the result.
std::string hash_password(std::string_view password);
bool password_matches(std::string_view password, const std::string& hash);

// 256 random bits, safe in a URL, header or cookie.
std::string random_secret();
// "sha256:" and hexadecimal digits. A fast hash will do for a secret that nobody can guess.
std::string hash_token(std::string_view token);
// SHA-256 in unpadded URL-safe Base64.
std::string digest(std::string_view text);
// In hexadecimal.
std::string hmac_sha256(std::string_view key, std::string_view message);
// Takes the same time wherever the two differ.
bool secrets_equal(std::string_view left, std::string_view right);

enum class Base64 { padded, url_safe };
std::string to_base64(std::string_view bytes, Base64 variant);
std::optional<std::string> from_base64(std::string_view text, Base64 variant);

}  // namespace descry::auth
