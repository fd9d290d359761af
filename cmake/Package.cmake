# What other projects see: the library, the programs, and the ways to install them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/Functions.cmake)

# A shared library, so that its users need none of the libraries that it was built with.
add_library(sdfc_library SHARED $<TARGET_OBJECTS:sdfc_compiler>)
target_link_libraries(sdfc_library PRIVATE sdfc_compiler)
target_link_options(sdfc_library PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map"
                    LINKER:--no-undefined)
target_compile_features(sdfc_library PUBLIC cxx_std_17)
configure_file(compiler/sdfc.hpp include/sdfc/sdfc.hpp COPYONLY)
target_include_directories(sdfc_library INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(sdfc_library PROPERTIES OUTPUT_NAME sdfc EXPORT_NAME library VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(sdfc::library ALIAS sdfc_library)
add_executable(sdfc::sdfc ALIAS sdfc)
set(installed sdfc_library sdfc)
if(SDFC_VIEWER)
  add_executable(sdfc::sdfview ALIAS sdfview)
  list(APPEND installed sdfview)
endif()

configure_file(cmake/sdfc-engine bin/sdfc-engine COPYONLY)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sdfc)
write_basic_package_version_file(sdfcConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS ${installed} EXPORT sdfcTargets)
install(PROGRAMS cmake/sdfc-engine TYPE BIN)
install(EXPORT sdfcTargets NAMESPACE sdfc:: DESTINATION ${package_folder})
install(FILES cmake/sdfcConfig.cmake cmake/Functions.cmake ${PROJECT_BINARY_DIR}/sdfcConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES compiler/sdfc.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sdfc)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/sdfc)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The notices of what is compiled into the programs, where Debian keeps them.
foreach(package fonts-dejavu-core glslang-dev libcli11-dev libdtl-dev libfmt-dev libglm-dev libimgui-dev libkissfft-dev
                libshaderc-dev libstb-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev spirv-tools tao-pegtl-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_VENDOR sdfc)
set(CPACK_PACKAGE_CONTACT "The sdfc project")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "sdfc compiles a scene of signed-distance shapes to one shader for Shadertoy.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "glslang-tools, spirv-cross")
if(SDFC_VIEWER)
  # Loaded or started at run time, where dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", ffmpeg")
endif()
include(CPack)
