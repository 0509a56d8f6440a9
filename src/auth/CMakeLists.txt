find_package(OpenSSL REQUIRED)
find_library(SODIUM sodium REQUIRED)
find_library(LDAP ldap REQUIRED)
find_library(LBER lber REQUIRED)
descry_library(auth PUBLIC base config html http routing service
               PRIVATE OpenSSL::Crypto ${SODIUM} ${LDAP} ${LBER})
