# The functions that find_package(sdfc) and FetchContent give a project. docs/cmake.md describes them.

# As a script: compiles a scene with COMMAND into ACTUAL, and compares that with EXPECTED.
if(CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${COMMAND} -o ${ACTUAL} COMMAND_ERROR_IS_FATAL ANY)
  if("$ENV{SDFC_UPDATE_GOLDEN}")
    configure_file(${ACTUAL} ${EXPECTED} COPYONLY)
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol ${EXPECTED} ${ACTUAL} RESULT_VARIABLE differs)
  if(differs)
    execute_process(COMMAND diff -u ${EXPECTED} ${ACTUAL})
    message(FATAL_ERROR "The shader differs from ${EXPECTED}\nTo accept it, run the test with SDFC_UPDATE_GOLDEN=1.")
  endif()
  return()
endif()

# Parses the arguments that both functions take, and sets `arguments` to sdfc's command line.
macro(_sdfc_parse caller)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SCENE;TARGET;${ARGN}" "DEFINES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(required SCENE ${ARGN})
    if(NOT DEFINED arg_${required})
      message(FATAL_ERROR "${caller}: ${required} is required")
    endif()
  endforeach()
  cmake_path(ABSOLUTE_PATH arg_SCENE)
  set(arguments ${arg_SCENE} ${arg_OPTIONS})
  foreach(definition IN LISTS arg_DEFINES)
    list(APPEND arguments -D "${definition}")
  endforeach()
  if(arg_TARGET)
    list(APPEND arguments --target ${arg_TARGET})
  endif()
endmacro()

# sdfc_compile_scene(SCENE file OUTPUT file [TARGET target] [DEFINES name=value...] [OPTIONS option...])
function(sdfc_compile_scene)
  _sdfc_parse(sdfc_compile_scene OUTPUT)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  cmake_path(GET arg_OUTPUT PARENT_PATH folder)
  add_custom_command(
    OUTPUT ${arg_OUTPUT}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND sdfc::sdfc ${arguments} -o ${arg_OUTPUT} --depfile ${arg_OUTPUT}.d
    DEPENDS ${arg_SCENE} sdfc::sdfc
    DEPFILE ${arg_OUTPUT}.d
    VERBATIM)
endfunction()

# sdfc_add_golden_test(NAME name SCENE file EXPECTED file [TARGET target] [DEFINES name=value...] [OPTIONS option...])
function(sdfc_add_golden_test)
  _sdfc_parse(sdfc_add_golden_test NAME EXPECTED)
  cmake_path(ABSOLUTE_PATH arg_EXPECTED)
  string(MAKE_C_IDENTIFIER ${arg_NAME} stem)
  add_test(NAME ${arg_NAME}
           COMMAND ${CMAKE_COMMAND} "-DCOMMAND=$<TARGET_FILE:sdfc::sdfc>;${arguments}" -DEXPECTED=${arg_EXPECTED}
                   -DACTUAL=${CMAKE_CURRENT_BINARY_DIR}/${stem}.actual -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
endfunction()
