# The release. This build makes the library and the launcher, for any x86-64, and each tier of the
# program is a build of its own.

if(CHUHE_TOOLS OR NOT CHUHE_TIER STREQUAL sse2)
    message(FATAL_ERROR "CHUHE_RELEASE needs CHUHE_TOOLS=OFF and CHUHE_TIER=sse2: "
                        "use `cmake --preset release`")
endif()

add_subdirectory(tools/launcher)
install(PROGRAMS $<TARGET_FILE:chuhe-launcher> TYPE BIN RENAME chuhe)

foreach(tier sse2 avx2 avx512)
    chuhe_build_tier(${tier} chuhe -DCMAKE_INTERPROCEDURAL_OPTIMIZATION:BOOL=ON)
    install(PROGRAMS "${PROJECT_BINARY_DIR}/${tier}/chuhe"
            DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/chuhe/${tier}")
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME chuhe-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_VENDOR Chuhe)
set(CPACK_PACKAGE_CONTACT "The Chuhe project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Xiangqi (Chinese chess) engine")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Chuhe speaks UCI, UCCI and XBoard, plays and analyses in the browser, runs
matches and converts game records. A C++ library is included.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
