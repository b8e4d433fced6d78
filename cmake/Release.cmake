# The release. This build makes the launcher and, for Linux, the library, for any x86-64. Each tier
# of the program is a build of its own.

if(CHUHE_TOOLS OR NOT CHUHE_TIER STREQUAL sse2)
    message(FATAL_ERROR "CHUHE_RELEASE needs CHUHE_TOOLS=OFF and CHUHE_TIER=sse2: "
                        "use `cmake --preset release`")
endif()

# The programs need no library but the system's C library.
string(APPEND CMAKE_EXE_LINKER_FLAGS " -static-libstdc++ -static-libgcc -s")
set(program chuhe${CMAKE_EXECUTABLE_SUFFIX})

add_subdirectory(tools/launcher)
install(PROGRAMS $<TARGET_FILE:chuhe-launcher> TYPE BIN RENAME ${program})

foreach(tier sse2 avx2 avx512)
    chuhe_build_tier(${tier} chuhe -DCMAKE_INTERPROCEDURAL_OPTIMIZATION:BOOL=ON)
    install(PROGRAMS "${PROJECT_BINARY_DIR}/${tier}/${program}"
            DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/chuhe/${tier}")
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/Licences.cmake")

if(WIN32)
    # A double click opens the page. After a failure, the window stays for the message to be read.
    file(CONFIGURE OUTPUT "Play in browser.cmd" NEWLINE_STYLE CRLF @ONLY
         CONTENT "@\"%~dp0chuhe.exe\" serve --open || pause\n")
    install(FILES "${PROJECT_BINARY_DIR}/Play in browser.cmd" TYPE BIN)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR DEB TGZ)
endif()
string(TOLOWER chuhe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-x86_64 CPACK_PACKAGE_FILE_NAME)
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
