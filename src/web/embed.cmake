# Writes embedded_assets.cpp from the files that the variables script, stylesheet and icon name.

set(source "#include \"web/embedded_assets.h\"\nusing namespace std::literals;\nnamespace descry::web::embedded {\n")
foreach(name script stylesheet icon)
  file(READ ${${name}} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND source "std::string_view ${name}() { return \"${bytes}\"sv; }\n")
endforeach()
string(SHA1 hash "${source}")
string(SUBSTRING ${hash} 0 12 hash)
file(WRITE embedded_assets.cpp "${source}std::string_view version() { return \"${hash}\"; }\n}\n")
