# For a cross build, the libraries that are headers alone, so that the host's copies serve. They are
# reached through a folder of links, because the host's include folder would hide the compiler's.

set(links "${PROJECT_BINARY_DIR}/host-headers")
file(MAKE_DIRECTORY "${links}")

function(chuhe_host_headers target header)
    cmake_path(GET header PARENT_PATH folder)
    find_path(CHUHE_${folder}_INCLUDE_DIR ${header} PATHS /usr/local/include /usr/include
              CMAKE_FIND_ROOT_PATH_BOTH REQUIRED)
    file(CREATE_LINK "${CHUHE_${folder}_INCLUDE_DIR}/${folder}" "${links}/${folder}" SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${links}")
endfunction()

chuhe_host_headers(xsimd xsimd/xsimd.hpp)
chuhe_host_headers(fmt::fmt-header-only fmt/format.h)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
if(CHUHE_TOOLS OR EMSCRIPTEN)
    chuhe_host_headers(CLI11::CLI11 CLI/CLI.hpp)
    chuhe_host_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp)
endif()
