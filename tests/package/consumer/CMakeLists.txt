# Another project, which gets sdfc from an installation or, given SDFC_GIT, from a repository.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(SDFC_GIT)
  include(FetchContent)
  set(SDFC_VIEWER OFF)
  FetchContent_Declare(sdfc GIT_REPOSITORY ${SDFC_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(sdfc)
else()
  find_package(sdfc 0.1 REQUIRED)
endif()

add_executable(app app.cpp)
target_link_libraries(app PRIVATE sdfc::library)

sdfc_compile_scene(SCENE scene.sdf OUTPUT shaders/scene.glsl DEFINES "lift=[0, 0.625, 0]")
sdfc_compile_scene(SCENE scene.sdf OUTPUT shaders/scene.spv TARGET spirv)
add_custom_target(shaders ALL DEPENDS shaders/scene.glsl shaders/scene.spv)

enable_testing()
sdfc_add_golden_test(NAME golden SCENE scene.sdf EXPECTED expected.glsl TARGET map OPTIONS -O0)
