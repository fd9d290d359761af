include(${CMAKE_CURRENT_LIST_DIR}/sdfcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Functions.cmake)
