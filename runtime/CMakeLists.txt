find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
add_library(sdfview_host STATIC ${sources})
target_include_directories(sdfview_host PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sdfview_host SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
target_link_libraries(sdfview_host PRIVATE sdfc_compiler fmt::fmt glm::glm nlohmann_json::nlohmann_json
                                           PkgConfig::epoxy PkgConfig::stb tinyexr::tinyexr)
# JSON is slow to optimize, and a file is read once.
set_source_files_properties(host/shadertoy_json.cpp PROPERTIES COMPILE_OPTIONS -O0)
sdfc_embed(sdfview_host shadertoyHost ${PROJECT_SOURCE_DIR}/compiler/glsl/shadertoy.glsl)

find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(sdfview ${sources})
target_compile_definitions(sdfview PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(sdfview PRIVATE sdfview_host sdfc_compiler CLI11::CLI11 fmt::fmt glfw PkgConfig::epoxy
                                      PkgConfig::imgui Threads::Threads)
# Nearly all of this file is CLI11, which is slow to optimize and runs once.
set_source_files_properties(app/main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
sdfc_precompile(sdfview)
