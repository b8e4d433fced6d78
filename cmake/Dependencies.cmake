# The libraries that Chuhe uses. The tests and the benchmarks find their own.

find_package(Threads REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/ThirdParty.cmake")

if(CMAKE_CROSSCOMPILING)
    include("${CMAKE_CURRENT_LIST_DIR}/HostHeaders.cmake")
else()
    find_package(xsimd REQUIRED)
    # Debian's xsimd asks for xtl, for complex numbers that we do not use, without depending on it.
    set_target_properties(xsimd PROPERTIES
        INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")
    find_package(fmt REQUIRED)
    if(CHUHE_TOOLS)
        find_package(CLI11 REQUIRED)
        find_package(nlohmann_json REQUIRED)
    endif()
endif()

if(NOT WIN32 AND NOT EMSCRIPTEN)
    find_package(Iconv REQUIRED)
    set(CHUHE_ICONV Iconv::Iconv)
endif()

# Linking fmt compiles sooner. What is built to be shipped holds it instead, so that its users need
# no fmt of the same version.
if(CHUHE_TOOLS AND CHUHE_SYSTEM_LIBRARIES AND NOT CMAKE_CROSSCOMPILING)
    set(CHUHE_LINKS_FMT ON)
    set(fmt_target fmt::fmt)
else()
    set(CHUHE_LINKS_FMT OFF)
    set(fmt_target fmt::fmt-header-only)
endif()
add_library(chuhe_fmt INTERFACE)
target_link_libraries(chuhe_fmt INTERFACE ${fmt_target})
