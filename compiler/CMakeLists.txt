find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/compiler/cli/[^/]*$")
add_library(sdfc_compiler STATIC ${sources})
target_include_directories(sdfc_compiler PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sdfc_compiler PRIVATE fmt::fmt glm::glm Threads::Threads)

# In the order of their use of each other.
set(formulas flat solids polyhedra curved blends noise)
list(TRANSFORM formulas REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/primitives/glsl/\\0.glsl")
sdfc_embed(sdfc_compiler formulas ${formulas})
sdfc_glsl_as_cpp(sdfc_compiler formulas.inc ${formulas})
