#include "auth/public_key.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/pem.h>

#include <memory>

#include "auth/secrets.h"

namespace descry::auth {
namespace {

template <class Object, class Free>
std::unique_ptr<Object, Free> own(Object* object, Free free) {
  return {object, free};
}

auto to_number(std::string_view base64) {
  const std::string bytes = from_base64(base64, Base64::url_safe).value_or("");
  return own(BN_bin2bn(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), nullptr), BN_free);
}

}  // namespace

std::string rsa_key_as_pem(std::string_view modulus, std::string_view exponent) {
  const auto modulus_number = to_number(modulus);
  const auto exponent_number = to_number(exponent);
  const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus_number.get());
  OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent_number.get());
  const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);

  const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "RSA", nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* made = nullptr;
  if (EVP_PKEY_fromdata_init(context.get()) != 1 ||
      EVP_PKEY_fromdata(context.get(), &made, EVP_PKEY_PUBLIC_KEY, parameters.get()) != 1) {
    return {};
  }
  const auto key = own(made, EVP_PKEY_free);
  const auto output = own(BIO_new(BIO_s_mem()), BIO_free);
  if (PEM_write_bio_PUBKEY(output.get(), key.get()) != 1) return {};
  char* text = nullptr;
  const size_t size = BIO_get_mem_data(output.get(), &text);
  return {text, size};
}

}  // namespace descry::auth
