find_package(Catch2 REQUIRED)

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(test_main ALIAS Catch2::Catch2WithMain)
else()
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
endif()
find_package(fmt REQUIRED)

# Tests spend their time in the library, so their own code is built for a quick build.
add_compile_options(-O0)
add_compile_definitions(SDFC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SDFC_BINARY_DIR="${PROJECT_BINARY_DIR}")

# sdfc_test_suite(FOLDER LIBRARY...) builds FOLDER/*.cpp into the test program FOLDER_tests.
function(sdfc_test_suite folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_main sdfc_compiler fmt::fmt ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

sdfc_test_suite(primitives)
# Its searches for nearest points are its own code.
target_compile_options(primitives_tests PRIVATE -O1)

if(SDFC_VIEWER)
  sdfc_test_suite(runtime sdfview_host)
endif()
