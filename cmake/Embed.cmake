# sdfc_embed(TARGET NAME FILE...) defines `std::string_view sdfc::embedded::NAME()`: the files' text, joined.
# Its header is "embedded/NAME.hpp".
# A font is embedded byte for byte.
#
# sdfc_embed_table(TARGET NAME PATH...) writes `{"PATH", "text"},` for each file, for `#include "NAME"`.
if(CMAKE_SCRIPT_MODE_FILE AND PATHS)
  foreach(path IN LISTS PATHS)
    file(READ ${path} text)
    string(APPEND table "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${table}")
  return()
elseif(CMAKE_SCRIPT_MODE_FILE AND FILES MATCHES "\\.ttf$")
  file(READ ${FILES} bytes HEX)
  file(SIZE ${FILES} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(WRITE ${OUTPUT} "#include \"embedded/${NAME}.hpp\"\n"
       "std::string_view sdfc::embedded::${NAME}() { return {\"${bytes}\", ${size}}; }\n")
  return()
elseif(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS FILES)
    file(READ ${file} text)
    string(APPEND joined "${text}\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"embedded/${NAME}.hpp\"\n"
       "std::string_view sdfc::embedded::${NAME}() { return R\"embedded(${joined})embedded\"; }\n")
  return()
endif()

function(sdfc_embed target name)
  set(stem ${PROJECT_BINARY_DIR}/generated/embedded/${name})
  file(CONFIGURE OUTPUT ${stem}.hpp CONTENT
       "#pragma once\n#include <string_view>\nnamespace sdfc::embedded { std::string_view ${name}(); }\n")
  add_custom_command(
    OUTPUT ${stem}.cpp
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${ARGN}" -DOUTPUT=${stem}.cpp
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  set_source_files_properties(${stem}.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
                                                     SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

function(sdfc_embed_table target name)
  set(output ${PROJECT_BINARY_DIR}/generated/${name})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DPATHS=${ARGN}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
