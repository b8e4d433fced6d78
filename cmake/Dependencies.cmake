# The libraries that Chuhe uses. The tests, the benchmarks and the server find their own.

# Warns that an optional library was not found, and sets `left_out` to the same words, for whoever
# asks for the feature later.
macro(chuhe_leave_out feature library)
    set(left_out "this build lacks ${feature}, because it was made without ${library}")
    message(WARNING "${left_out}. To have it, install ${library} and run CMake again.")
endmacro()

find_package(Threads REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/TextLibraries.cmake")

if(WIN32)
    include("${CMAKE_CURRENT_LIST_DIR}/WindowsDependencies.cmake")
else()
    find_package(xsimd REQUIRED)
    # Debian's xsimd asks for xtl, for complex numbers that we do not use, without depending on it.
    set_target_properties(xsimd PROPERTIES
        INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")
    find_package(fmt REQUIRED)
    find_package(ZLIB QUIET)
    find_package(pugixml 1.11 QUIET)
    find_package(SQLite3 3.31 QUIET)
    # The targets of zstd's own CMake package differ from one release and system to the next.
    find_path(CHUHE_ZSTD_INCLUDE_DIR zstd.h)
    find_library(CHUHE_ZSTD_LIBRARY zstd)
    if(CHUHE_ZSTD_INCLUDE_DIR AND CHUHE_ZSTD_LIBRARY AND NOT CMAKE_DISABLE_FIND_PACKAGE_zstd)
        add_library(chuhe_zstd UNKNOWN IMPORTED GLOBAL)
        set_target_properties(chuhe_zstd PROPERTIES IMPORTED_LOCATION "${CHUHE_ZSTD_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${CHUHE_ZSTD_INCLUDE_DIR}")
    endif()
    if(CHUHE_TOOLS)
        find_package(CLI11 REQUIRED)
        find_package(nlohmann_json REQUIRED)
    endif()
endif()

# Linking fmt compiles sooner. A library that is built to be shipped holds it instead, so that its
# users need no fmt of the same version, and so does a build for another system.
if(CHUHE_TOOLS AND NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    set(CHUHE_LINKS_FMT ON)
    set(fmt_target fmt::fmt)
else()
    set(CHUHE_LINKS_FMT OFF)
    set(fmt_target fmt::fmt-header-only)
endif()
add_library(chuhe_fmt INTERFACE)
target_link_libraries(chuhe_fmt INTERFACE ${fmt_target})
