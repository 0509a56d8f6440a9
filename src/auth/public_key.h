#pragma once

#include <string>
#include <string_view>

namespace descry::auth {

// An RSA public key in PEM form, from the URL-safe Base64 numbers of a JSON Web Key; empty for bad ones.
std::string rsa_key_as_pem(std::string_view modulus, std::string_view exponent);

}  // namespace descry::auth
