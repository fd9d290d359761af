# sdfc_glsl_as_cpp(TARGET NAME FILE...) rewrites GLSL functions as C++ in double precision, for `#include "NAME"`.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(READ ${file} text)
    string(APPEND code "\n${text}")
  endforeach()
  string(REGEX REPLACE "#include[^\n]*" "" code "${code}")
  set(name "([A-Za-z][A-Za-z0-9]*)")
  set(axis "([xyz])")
  string(REGEX REPLACE "float([ (])" "double\\1" code "${code}")
  string(REGEX REPLACE "\n(bool|double|uint|vec[234]|void|Fillet) " "\ninline \\1 " code "${code}")
  string(REGEX REPLACE "inout ${name} " "\\1& " code "${code}")
  string(REGEX REPLACE "${name}\\.${axis}${axis}${axis}" "swizzle(\\1.\\2, \\1.\\3, \\1.\\4)" code "${code}")
  string(REGEX REPLACE "${name}\\.${axis}${axis}" "swizzle(\\1.\\2, \\1.\\3)" code "${code}")
  file(WRITE ${OUTPUT} "${code}")
  return()
endif()

function(sdfc_glsl_as_cpp target name)
  set(output ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
