#include "auth/secrets.h"

#include <sodium.h>

#include <array>

#include "base/error.h"

namespace descry::auth {
namespace {

using Bytes32 = std::array<unsigned char, 32>;

void start_sodium() {
  if (sodium_init() < 0) throw Error(ErrorKind::unavailable, "cannot start libsodium");
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string_view text_of(const Bytes32& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Bytes32 sha256(std::string_view text) {
  Bytes32 hash;
  crypto_hash_sha256(hash.data(), bytes_of(text), text.size());
  return hash;
}

std::string to_hexadecimal(const Bytes32& bytes) {
  std::array<char, 65> digits;
  return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

int variant_of(Base64 variant) {
  return variant == Base64::padded ? sodium_base64_VARIANT_ORIGINAL
                                   : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
}

}  // namespace

std::string hash_password(std::string_view password) {
  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash;
  if (crypto_pwhash_str(hash.data(), password.data(), password.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                        crypto_pwhash_MEMLIMIT_INTERACTIVE) != 0) {
    throw Error(ErrorKind::unavailable, "not enough memory to hash a password");
  }
  return hash.data();
}

bool password_matches(std::string_view password, const std::string& hash) {
  start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

std::string random_secret() {
  start_sodium();
  Bytes32 bytes;
  randombytes_buf(bytes.data(), bytes.size());
  return to_base64(text_of(bytes), Base64::url_safe);
}

std::string hash_token(std::string_view token) { return "sha256:" + to_hexadecimal(sha256(token)); }

std::string digest(std::string_view text) { return to_base64(text_of(sha256(text)), Base64::url_safe); }

std::string hmac_sha256(std::string_view key, std::string_view message) {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bytes_of(key), key.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(message), message.size());
  Bytes32 signature;
  crypto_auth_hmacsha256_final(&state, signature.data());
  return to_hexadecimal(signature);
}

bool secrets_equal(std::string_view left, std::string_view right) {
  return crypto_verify_32(sha256(left).data(), sha256(right).data()) == 0;
}

std::string to_base64(std::string_view bytes, Base64 variant) {
  std::string text(sodium_base64_encoded_len(bytes.size(), variant_of(variant)), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(), variant_of(variant));
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text, Base64 variant) {
  std::string bytes(text.size(), '\0');
  size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, variant_of(variant)) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace descry::auth
