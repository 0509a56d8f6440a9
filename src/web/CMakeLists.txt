find_program(ESBUILD esbuild REQUIRED)
find_library(CMARK libcmark-gfm.a REQUIRED)
find_library(CMARK_EXTENSIONS libcmark-gfm-extensions.a REQUIRED)

descry_library(web PUBLIC html routing PRIVATE content navigation suggest syntax ${CMARK_EXTENSIONS} ${CMARK})

# One script and one stylesheet serve every page, so other folders of pages join the bundle.
file(GLOB assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/assets/*)
file(GLOB guests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*_pages/assets/*.ts
     ${PROJECT_SOURCE_DIR}/src/*_pages/assets/*.css)
set(imports "")
foreach(asset ${CMAKE_CURRENT_SOURCE_DIR}/assets/main.ts ${CMAKE_CURRENT_SOURCE_DIR}/assets/main.css ${guests})
  string(APPEND imports "import \"${asset}\";\n")
endforeach()
file(CONFIGURE OUTPUT entry.ts CONTENT "${imports}")

add_custom_command(
  OUTPUT embedded_assets.cpp
  COMMAND ${ESBUILD} entry.ts --bundle --minify --target=es2022 --log-level=warning --outfile=descry.js
  COMMAND ${CMAKE_COMMAND} -Dscript=descry.js -Dstylesheet=descry.css
          -Dicon=${CMAKE_CURRENT_SOURCE_DIR}/assets/icon.svg -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/entry.ts embed.cmake
  COMMENT "Bundling the pages' script and stylesheet"
  VERBATIM)
target_sources(web PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp)
