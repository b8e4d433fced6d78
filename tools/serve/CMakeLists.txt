# cpp-httplib's own installation has a CMake package, and Debian's has a pkg-config file. The flags
# that either gives change the size of its types.
find_package(httplib QUIET GLOBAL)
find_package(PkgConfig QUIET)
if(NOT httplib_FOUND AND PkgConfig_FOUND)
    pkg_check_modules(HTTP QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
    if(HTTP_FOUND)
        add_library(httplib::httplib ALIAS PkgConfig::HTTP)
    endif()
endif()
if(NOT TARGET httplib::httplib)
    return()
endif()

chuhe_library(serve COLD LINK chuhe_web chuhe_os httplib::httplib)
