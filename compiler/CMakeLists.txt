find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/compiler/cli/[^/]*$")
add_library(sdfc_compiler STATIC ${sources})
target_include_directories(sdfc_compiler PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sdfc_compiler PRIVATE fmt::fmt glm::glm Threads::Threads)
