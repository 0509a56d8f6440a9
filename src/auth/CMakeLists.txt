find_package(OpenSSL REQUIRED)
find_library(SODIUM sodium REQUIRED)
descry_library(auth PUBLIC base config html http routing service PRIVATE OpenSSL::Crypto ${SODIUM})
descry_load_on_demand(auth LIBLDAP ldap)
