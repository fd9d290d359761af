# The compiler for Emscripten. Headers come from the system, and the rest from the sources of the system's packages,
# so that both builds set text alike.
set(SDFC_SOURCES "" CACHE PATH "The folder that holds the sources of the libraries that are compiled in")
set(SDFC_HEADERS /usr/include CACHE PATH "Where the header-only libraries are")

# The system's own C headers must stay out of sight.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name CLI fast_float fmt glm nlohmann tao tinyexr.h utf8cpp xxhash.h zconf.h zlib.h)
  file(CREATE_LINK ${SDFC_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
endforeach()

file(GLOB harfbuzz LIST_DIRECTORIES ON ${SDFC_SOURCES}/harfbuzz-*/src)
file(GLOB fribidi LIST_DIRECTORIES ON ${SDFC_SOURCES}/fribidi-*/lib)
file(GLOB zlib_sources ${SDFC_SOURCES}/zlib-*/*.c)
file(GLOB fmt_source ${SDFC_SOURCES}/fmtlib-*/src/format.cc)
file(GLOB pugixml LIST_DIRECTORIES ON ${SDFC_SOURCES}/pugixml-*/src)
file(GLOB clipper LIST_DIRECTORIES ON ${SDFC_SOURCES}/libpolyclipping-*/cpp)
if(NOT fmt_source OR NOT harfbuzz OR NOT fribidi OR NOT zlib_sources OR NOT pugixml OR NOT clipper)
  message(FATAL_ERROR "SDFC_SOURCES must hold the sources of Clipper, fmt, FriBidi, HarfBuzz, pugixml and zlib; "
                      "`./dev web` fetches them")
endif()
file(GLOB fribidi_sources ${fribidi}/*.c)
list(FILTER fribidi_sources EXCLUDE REGEX "/fribidi-char-sets[^/]*$")
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*.c$")
add_library(sdfc_outside STATIC ${fmt_source} ${clipper}/clipper.cpp ${zlib_sources})
add_library(sdfc_readers STATIC ${harfbuzz}/harfbuzz.cc ${fribidi_sources} ${pugixml}/pugixml.cpp wasm/image_libraries.cpp)
target_link_libraries(sdfc_readers PRIVATE sdfc_outside)
target_include_directories(sdfc_outside SYSTEM PUBLIC ${headers} ${harfbuzz} ${fribidi} ${SDFC_HEADERS}/fribidi
                           ${SDFC_HEADERS}/stb ${pugixml} ${clipper})
# The playground downloads this, so it lacks the parts of HarfBuzz that do not bear on a line's outlines.
target_compile_definitions(sdfc_readers PRIVATE HB_NO_MT HB_NDEBUG HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_MESSAGE
                           HB_NO_BUFFER_VERIFY HB_NO_GETENV HB_NO_SETLOCALE HB_NO_HINTING HB_NO_VERTICAL HB_NO_MATH
                           HB_NO_META HB_NO_NAME HB_NO_STYLE HB_NO_COLOR HB_NO_BITMAP HB_NO_OT_FONT_GLYPH_NAMES
                           HB_NO_LAYOUT_FEATURE_PARAMS HB_NO_LAYOUT_UNUSED
                           HAVE_STDLIB_H HAVE_STRING_H HAVE_MEMSET HAVE_STRINGIZE PUGIXML_NO_XPATH)
foreach(library sdfc_outside sdfc_readers)
  set_target_properties(${library} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${library} PRIVATE -w -Oz -fwasm-exceptions "SHELL:-Xclang -fmerge-functions")
endforeach()
target_link_libraries(sdfc_compiler PUBLIC sdfc_outside)

# Whoever passes the result on must pass these on too.
foreach(package libcli11-dev libfast-float-dev libfmt-dev libfribidi-dev libglm-dev libharfbuzz-dev libpolyclipping-dev
                libpugixml-dev libstb-dev libtinyexr-dev libutfcpp-dev libxxhash-dev
                nlohmann-json3-dev tao-pegtl-dev fonts-dejavu-core zlib1g-dev)
  configure_file(/usr/share/doc/${package}/copyright ${PROJECT_BINARY_DIR}/licences/${package} COPYONLY)
endforeach()
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${PROJECT_BINARY_DIR}/licences/emscripten COPYONLY)

# Games call the queries many times a frame, and the playground's build leaves them out.
file(GLOB query_sources query/*.cpp solid.cpp)
set_source_files_properties(${query_sources} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# Templates leave many functions that differ only in name.
target_compile_options(sdfc_compiler PUBLIC "SHELL:-Xclang -fmerge-functions")

target_sources(sdfc_compiler PRIVATE wasm/no_validation.cpp wasm/from_chars.cpp)
target_compile_options(sdfc_compiler PUBLIC -fwasm-exceptions "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/wasm/from_chars.hpp")
# Past -O1 the link runs Binaryen, and conda-forge's is too old for its Emscripten.
target_link_options(sdfc_compiler PUBLIC -fwasm-exceptions -sMODULARIZE -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
                    -O1 -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sSTACK_OVERFLOW_CHECK=0 -Wl,--stack-first,--compress-relocations,--strip-all)

# The command has the real files, and a deep stack.
target_link_libraries(sdfc PRIVATE sdfc_readers)
target_link_options(sdfc PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sSTACK_SIZE=256MB -sINITIAL_MEMORY=288MB
                    -sEXPORTED_RUNTIME_METHODS=ENV,FS)

# The core has files in memory, and runs wherever scripts do.
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(sdfc_exports OBJECT wasm/exports.cpp wasm/inspection.cpp wasm/default_font.cpp)
target_link_libraries(sdfc_exports PUBLIC sdfc_compiler)
target_include_directories(sdfc_exports PRIVATE ${PROJECT_BINARY_DIR}/generated)
configure_file(${SDFC_FONT} ${PROJECT_BINARY_DIR}/bin/default.ttf COPYONLY)
target_link_options(sdfc_exports PUBLIC --no-entry -sENVIRONMENT=web -sSTACK_SIZE=32MB -sINITIAL_MEMORY=64MB -sFORCE_FILESYSTEM
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/wasm/imports.js
  -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString,HEAPF64)
set(exported -sEXPORTED_FUNCTIONS=_sdfcCompile,_sdfcMesh,_sdfcServe,_sdfcInspect,_sdfcSetDepth,_free)
set(queries _sdfcLoad,_sdfcReport,_sdfcUnload,_sdfcSetTime,_sdfcSetParam,_sdfcField,_sdfcClosest,_sdfcRaycast,_sdfcBounds)
add_executable(core wasm/queries.cpp ${cli_sources})
target_link_libraries(core PRIVATE sdfc_exports sdfc_readers)
target_link_options(core PRIVATE ${exported},${queries})
# The playground starts with this one. A call of a reader or of `sdfc mesh` ends it with "missing function".
add_executable(light)
target_link_libraries(light PRIVATE sdfc_exports)
target_link_options(light PRIVATE ${exported} -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
set_target_properties(sdfc core light PROPERTIES SUFFIX .cjs)
