find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/compiler/cli/[^/]*$")
if(SDFC_MESH_IMPORT)
  list(FILTER sources EXCLUDE REGEX "/compiler/mesh/no_import.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/compiler/mesh/import/[^/]*$")
endif()
add_library(sdfc_compiler STATIC ${sources})
target_include_directories(sdfc_compiler PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sdfc_compiler PRIVATE fmt::fmt glm::glm Threads::Threads ZLIB::ZLIB)
# These objects also make the shared library.
set_target_properties(sdfc_compiler PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(sdfc_compiler PRIVATE -fno-semantic-interposition)
sdfc_precompile(sdfc_compiler)

# In the order of their use of each other.
set(formulas flat solids polyhedra curved blends noise)
list(TRANSFORM formulas REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/primitives/glsl/\\0.glsl")
sdfc_glsl_as_cpp(sdfc_compiler formulas.inc ${formulas})

target_compile_definitions(sdfc_compiler PRIVATE SDFC_VERSION="${PROJECT_VERSION}")
file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
sdfc_embed_table(sdfc_compiler glsl_files.inc ${glsl_files})

# Each file in forms/ defines the function that its name gives.
file(GLOB forms CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/forms forms/*.cpp)
list(TRANSFORM forms REPLACE "(.+)\\.cpp" "SDFC_FORM(\\1Form)\n")
string(JOIN "" forms ${forms})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/forms.inc CONTENT "${forms}")

sdfc_embed(sdfc_compiler pageMarkup ${CMAKE_CURRENT_SOURCE_DIR}/targets/page.html)
sdfc_embed(sdfc_compiler pageScript ${CMAKE_CURRENT_SOURCE_DIR}/targets/page.js)

# Debian's shared shaderc does not link; the static one does, with the libraries that it was meant to hold.
find_package(PkgConfig REQUIRED)
pkg_check_modules(SHADERC REQUIRED shaderc_combined glslang spirv SPIRV-Tools)
target_include_directories(sdfc_compiler SYSTEM PRIVATE ${SHADERC_INCLUDE_DIRS})
target_link_libraries(sdfc_compiler PRIVATE ${SHADERC_LDFLAGS} glslang-default-resource-limits)
# glslang is built without the type information that this one check needs.
set_source_files_properties(glsl/validate.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)

pkg_check_modules(LETTERING REQUIRED harfbuzz>=4 fribidi)
target_include_directories(sdfc_compiler SYSTEM PRIVATE ${LETTERING_INCLUDE_DIRS})
target_link_libraries(sdfc_compiler PRIVATE ${LETTERING_LDFLAGS})
find_file(SDFC_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF REQUIRED)
sdfc_embed(sdfc_compiler defaultFont ${SDFC_FONT})

pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8)
target_include_directories(sdfc_compiler SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
if(SDFC_MESH_IMPORT)
  find_library(ASSIMP_LIBRARY assimp REQUIRED)
  find_library(EMBREE_LIBRARY NAMES embree4 embree3 REQUIRED)
  find_path(ASSIMP_INCLUDE_DIR assimp/Importer.hpp REQUIRED)
  find_path(EMBREE_INCLUDE_DIR NAMES embree4/rtcore.h embree3/rtcore.h REQUIRED)
  target_include_directories(sdfc_compiler SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR} ${EMBREE_INCLUDE_DIR})
  target_link_libraries(sdfc_compiler PRIVATE ${ASSIMP_LIBRARY} ${EMBREE_LIBRARY})
  find_package(nlohmann_json REQUIRED)
  pkg_check_modules(MODELS REQUIRED draco minizip pugixml)
  # minizip's headers have names as plain as crypt.h, so they are included with their folder.
  list(TRANSFORM MODELS_INCLUDE_DIRS REPLACE "/minizip$" "")
  target_include_directories(sdfc_compiler SYSTEM PRIVATE ${MODELS_INCLUDE_DIRS})
  target_link_libraries(sdfc_compiler PRIVATE ${MODELS_LDFLAGS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

find_package(CLI11 REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(sdfc ${cli_sources})
target_link_libraries(sdfc PRIVATE sdfc_compiler fmt::fmt CLI11::CLI11)
# Nothing here is hot, and CLI11 and JSON are slow to optimize.
set_source_files_properties(cli/main.cpp cli/console.cpp cli/stats.cpp PROPERTIES COMPILE_OPTIONS -O0)
