file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/compiler/(cli|wasm)/[^/]*$")
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/compiler/glsl/(validate|spirv).cpp$")
endif()
if(SDFC_MESH_IMPORT)
  list(FILTER sources EXCLUDE REGEX "/compiler/mesh/no_import.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/compiler/mesh/import/[^/]*$")
endif()
add_library(sdfc_compiler STATIC ${sources})
target_include_directories(sdfc_compiler PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
sdfc_precompile(sdfc_compiler)

# In the order of their use of each other.
set(formulas flat solids polyhedra curved blends fillet noise)
list(TRANSFORM formulas REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/primitives/glsl/\\0.glsl")
sdfc_glsl_as_cpp(sdfc_compiler formulas.inc ${formulas})

target_compile_definitions(sdfc_compiler PRIVATE SDFC_VERSION="${PROJECT_VERSION}")
file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
sdfc_embed_table(sdfc_compiler glsl_files.inc ${glsl_files})
file(GLOB std_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} std/*.sdf)
sdfc_embed_table(sdfc_compiler std_files.inc ${std_files})

# The page's script shares its viewer with the playground.
find_program(SDFC_ESBUILD esbuild REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/runtime/web)
set(page ${PROJECT_BINARY_DIR}/generated/page)
file(GLOB page_sources CONFIGURE_DEPENDS ${web}/page/* ${web}/viewer/*)
add_custom_command(
  OUTPUT ${page}.js ${page}.css
  COMMAND ${SDFC_ESBUILD} page/page.ts page/page.css --bundle --target=es2022 --log-level=error
          --outdir=${PROJECT_BINARY_DIR}/generated
  WORKING_DIRECTORY ${web}
  DEPENDS ${page_sources}
  VERBATIM)
sdfc_embed(sdfc_compiler pageMarkup ${web}/page/page.html)
sdfc_embed(sdfc_compiler pageScript ${page}.js)
sdfc_embed(sdfc_compiler pageStyle ${page}.css)

find_file(SDFC_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
sdfc_embed(sdfc_compiler defaultFont ${SDFC_FONT})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(sdfc ${cli_sources})
target_link_libraries(sdfc PRIVATE sdfc_compiler)

if(EMSCRIPTEN)
  include(${PROJECT_SOURCE_DIR}/cmake/WebAssembly.cmake)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/Native.cmake)
endif()
