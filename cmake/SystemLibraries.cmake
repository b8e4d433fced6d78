# Looks for the system's copies of the libraries in ThirdParty.cmake.

find_package(ZLIB QUIET)
find_package(pugixml 1.11 QUIET)
find_package(SQLite3 3.31 QUIET)

# The targets of these libraries' own CMake packages differ from one release and system to the next.
foreach(name zstd uchardet)
    string(TOUPPER CHUHE_${name} prefix)
    find_path(${prefix}_INCLUDE_DIR ${name}.h PATH_SUFFIXES ${name})
    find_library(${prefix}_LIBRARY ${name})
    if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
        add_library(system_${name} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(system_${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
    endif()
endforeach()

# cpp-httplib's own installation has a CMake package, and Debian's has a pkg-config file. The flags
# that either gives change the size of its types.
if(CHUHE_TOOLS)
    find_package(httplib QUIET)
    find_package(PkgConfig QUIET)
    if(NOT httplib_FOUND AND PkgConfig_FOUND)
        pkg_check_modules(HTTP QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
        if(HTTP_FOUND)
            add_library(httplib::httplib ALIAS PkgConfig::HTTP)
        endif()
    endif()
endif()
