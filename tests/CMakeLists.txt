find_package(Catch2 REQUIRED)
include(Catch)

# Tests spend their time in the library, so their own code takes the level that builds soonest, sooner than -O0.
add_compile_options(-Og)

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(test_main ALIAS Catch2::Catch2WithMain)
else()
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
endif()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_compile_definitions(SDFC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SDFC_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Every edit to the library links each suite again.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld SDFC_HAS_LLD)
if(SDFC_HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()

# The suites share one precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(test_headers PRIVATE test_main fmt::fmt)
sdfc_precompile(test_headers <fstream> <random> <sstream> ${CMAKE_CURRENT_SOURCE_DIR}/support/catch.hpp)

# sdfc_test_suite(FOLDER LIBRARY...) builds FOLDER/*.cpp into the test program FOLDER_tests. Each of its cases is a
# test with the label FOLDER.
function(sdfc_test_suite folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_main sdfc_compiler fmt::fmt ${ARGN})
  target_precompile_headers(${folder}_tests REUSE_FROM test_headers)
  # Catch2 version 2 passes when a name selects nothing.
  catch_discover_tests(${folder}_tests PROPERTIES LABELS ${folder} FAIL_REGULAR_EXPRESSION "No test cases matched"
                       ENVIRONMENT SDFC_CACHE=${PROJECT_BINARY_DIR}/test_cache)
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(oniguruma REQUIRED IMPORTED_TARGET oniguruma)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
sdfc_test_suite(language PkgConfig::oniguruma PkgConfig::stb nlohmann_json::nlohmann_json)
add_dependencies(language_tests sdfc)
target_compile_definitions(language_tests PRIVATE SDFC_MESH_IMPORT=$<BOOL:${SDFC_MESH_IMPORT}> SDFC_FONT="${SDFC_FONT}")

sdfc_test_suite(editor nlohmann_json::nlohmann_json)
add_dependencies(editor_tests sdfc)
file(GLOB_RECURSE examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.sdf)
add_test(NAME examples_are_formatted COMMAND sdfc fmt --check ${examples})
set_tests_properties(examples_are_formatted PROPERTIES LABELS editor)

if(SDFC_MESH_IMPORT)
  sdfc_test_suite(mesh ${ASSIMP_LIBRARY} nlohmann_json::nlohmann_json)
  add_dependencies(mesh_tests sdfc)
endif()

# Always compiled, so that it cannot go stale, but linked only where libFuzzer is.
add_library(fuzz_target OBJECT fuzz/fuzz.cpp)
target_link_libraries(fuzz_target PUBLIC sdfc_compiler)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz $<TARGET_OBJECTS:fuzz_target>)
  target_link_libraries(fuzz PRIVATE sdfc_compiler -fsanitize=fuzzer)
endif()

sdfc_test_suite(backend)
sdfc_test_suite(primitives)

sdfc_test_suite(release nlohmann_json::nlohmann_json)
add_dependencies(release_tests sdfc)
target_compile_definitions(release_tests PRIVATE SDFC_MESH_IMPORT=$<BOOL:${SDFC_MESH_IMPORT}>)
if(SDFC_VIEWER)
  target_sources(release_tests PRIVATE release/viewer/commands.cpp)
  add_dependencies(release_tests sdfview)
endif()
add_executable(release_header release/header/program.cpp)
set_target_properties(release_header PROPERTIES CXX_STANDARD 17)
target_link_libraries(release_header PRIVATE sdfc::library)
target_compile_definitions(release_header PRIVATE SDFC_MESH_IMPORT=$<BOOL:${SDFC_MESH_IMPORT}>)
add_test(NAME release_header COMMAND release_header)
set_tests_properties(release_header PROPERTIES LABELS release ENVIRONMENT SDFC_CACHE=)

add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)
add_test(NAME type_names COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/type_names.sh)
set_tests_properties(layers type_names PROPERTIES LABELS layers)

foreach(way install archives bundle fetch)
  add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh ${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(package_${way} PROPERTIES LABELS package)
endforeach()
# It builds the library again, file by file, which shows that each compiles without its neighbours in a unity build.
# It starts first, and leaves half of the cores to the other tests.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR half "(${cores} + 1) / 2")
set_tests_properties(package_fetch PROPERTIES PROCESSORS ${half} COST 1000 ENVIRONMENT CMAKE_BUILD_PARALLEL_LEVEL=${half})

if(SDFC_VIEWER)
  sdfc_test_suite(runtime sdfview_host PkgConfig::epoxy)
  sdfc_test_suite(render sdfview_host PkgConfig::stb)
  sdfc_test_suite(viewer sdfview_host)
  add_dependencies(viewer_tests sdfview)
  if(SDFC_MESH_IMPORT)
    sdfc_test_suite(mesh_gpu sdfview_host)
    add_dependencies(mesh_gpu_tests sdfview)
  endif()

  add_library(test_browser STATIC support/browser.cpp)
  target_link_libraries(test_browser PUBLIC sdfview_host PRIVATE nlohmann_json::nlohmann_json)
  sdfc_embed(test_browser drawShaders ${CMAKE_CURRENT_SOURCE_DIR}/support/draw_shaders.js)
  sdfc_test_suite(browser test_browser nlohmann_json::nlohmann_json)

  find_package(Vulkan REQUIRED)
  sdfc_test_suite(targets test_browser PkgConfig::epoxy Vulkan::Vulkan)
  add_dependencies(targets_tests sdfc)

  find_package(CLI11 REQUIRED)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(bench ${bench_sources})
  sdfc_embed(bench referenceMarch ${CMAKE_CURRENT_SOURCE_DIR}/bench/reference.glsl)
  target_link_libraries(bench PRIVATE sdfc_compiler test_browser PkgConfig::epoxy CLI11::CLI11 fmt::fmt)
  add_test(NAME bench_finds_holes COMMAND bench --truth --size 96x54 ${CMAKE_CURRENT_SOURCE_DIR}/bench/understated.sdf)
  set_tests_properties(bench_finds_holes PROPERTIES LABELS bench PASS_REGULAR_EXPRESSION "understated.sdf +\\| +[1-9]")
endif()
