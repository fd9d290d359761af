cmake_minimum_required(VERSION 3.22)
project(sdfc VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An optimizing compiler from signed-distance scenes to GLSL raymarchers")

option(SDFC_VIEWER "Build sdfview, which needs OpenGL" ON)
option(SDFC_MESH_IMPORT "Build the `mesh` builtin, which needs assimp and Embree" ON)
option(SDFC_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SDFC_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Settings.cmake)
include(cmake/Embed.cmake)
include(cmake/GlslAsCpp.cmake)
include(cmake/Precompile.cmake)

add_subdirectory(compiler)
if(SDFC_VIEWER)
  add_subdirectory(runtime)
endif()
include(cmake/Package.cmake)
if(SDFC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
