# The compiler's libraries, as the system has them.
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(sdfc_compiler PRIVATE fmt::fmt glm::glm Threads::Threads ZLIB::ZLIB)
# These objects also make the shared library.
set_target_properties(sdfc_compiler PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(sdfc_compiler PRIVATE -fno-semantic-interposition)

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
find_package(tinyexr REQUIRED)
pkg_check_modules(ARTWORK REQUIRED stb pugixml polyclipping)
target_include_directories(sdfc_compiler SYSTEM PRIVATE ${ARTWORK_INCLUDE_DIRS})
target_link_libraries(sdfc_compiler PRIVATE ${ARTWORK_LDFLAGS} $<BUILD_INTERFACE:tinyexr::tinyexr>)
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
  pkg_check_modules(MODELS REQUIRED draco minizip)
  # minizip's headers have names as plain as crypt.h, so they are included with their folder.
  list(TRANSFORM MODELS_INCLUDE_DIRS REPLACE "/minizip$" "")
  target_include_directories(sdfc_compiler SYSTEM PRIVATE ${MODELS_INCLUDE_DIRS})
  target_link_libraries(sdfc_compiler PRIVATE ${MODELS_LDFLAGS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

find_package(CLI11 REQUIRED)
target_link_libraries(sdfc PRIVATE fmt::fmt CLI11::CLI11)
# Nothing here is hot, and CLI11 and JSON are slow to optimize.
set_source_files_properties(cli/main.cpp cli/stats.cpp PROPERTIES COMPILE_OPTIONS -O0)
