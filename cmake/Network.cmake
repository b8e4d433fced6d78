# Turns the network file into a list of bytes, which eval/built_in_network.cpp includes.
set(network_file "${PROJECT_SOURCE_DIR}/eval/network.nnue")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${network_file}")
file(READ "${network_file}" digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(CONFIGURE OUTPUT network/network_bytes.inc CONTENT "@bytes@" @ONLY)
target_include_directories(chuhe_eval PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/network")
