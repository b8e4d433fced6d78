# The release. This build makes the library and the launcher, for any x86-64, and each tier of the
# program is a build of its own, so that no code of a higher tier can get into a lower one.

if(CHUHE_TOOLS OR NOT CHUHE_TIER STREQUAL sse2)
    message(FATAL_ERROR "CHUHE_RELEASE needs CHUHE_TOOLS=OFF and CHUHE_TIER=sse2: "
                        "use `cmake --preset release`")
endif()

add_subdirectory(tools/launcher)
install(PROGRAMS $<TARGET_FILE:chuhe-launcher> TYPE BIN RENAME chuhe)

include(ExternalProject)
foreach(tier sse2 avx2 avx512)
    set(folder "${PROJECT_BINARY_DIR}/${tier}")
    ExternalProject_Add(chuhe-${tier}
        SOURCE_DIR "${PROJECT_SOURCE_DIR}"
        BINARY_DIR "${folder}"
        CMAKE_CACHE_ARGS
            -DCHUHE_TIER:STRING=${tier}
            -DCHUHE_TESTS:BOOL=OFF
            -DCHUHE_BENCHMARKS:BOOL=OFF
            -DCHUHE_WERROR:BOOL=${CHUHE_WERROR}
            -DCMAKE_BUILD_TYPE:STRING=Release
            -DCMAKE_INTERPROCEDURAL_OPTIMIZATION:BOOL=ON
            -DCMAKE_CXX_COMPILER:FILEPATH=${CMAKE_CXX_COMPILER}
            "-DCMAKE_CXX_COMPILER_LAUNCHER:STRING=${CMAKE_CXX_COMPILER_LAUNCHER}"
            "-DCMAKE_CXX_FLAGS:STRING=${CMAKE_CXX_FLAGS}"
            "-DCMAKE_EXE_LINKER_FLAGS:STRING=${CMAKE_EXE_LINKER_FLAGS}"
            "-DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}"
        BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target chuhe
        BUILD_ALWAYS ON
        # One tier at a time: each already uses every core.
        USES_TERMINAL_BUILD ON
        INSTALL_COMMAND "")
    install(PROGRAMS "${folder}/chuhe" DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/chuhe/${tier}")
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
