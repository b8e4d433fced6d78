# What `cmake --install` puts in place, and the packages hold.

include(CMakePackageConfigHelpers)

if(CHUHE_TIER STREQUAL native)
    install(CODE [[message(WARNING
        "This build runs only on processors like this one. The release preset runs on any.")]])
endif()

if(CHUHE_TOOLS)
    install(TARGETS chuhe)
endif()

install(DIRECTORY "${CHUHE_PAGE_FOLDER}" DESTINATION share/chuhe OPTIONAL)

file(GLOB readmes README*.md)
install(FILES ${readmes} TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(WIN32)
    # Its users get the programs, and not the library.
    install(FILES LICENSE TYPE DOC RENAME LICENSE.txt)
    return()
endif()
install(FILES LICENSE TYPE DOC RENAME copyright)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/chuhe")
install(TARGETS chuhe_library EXPORT chuheTargets FILE_SET HEADERS)
install(EXPORT chuheTargets NAMESPACE chuhe:: DESTINATION "${config_folder}")
get_property(linked_only TARGET chuhe_library PROPERTY CHUHE_LINKED_ONLY)
configure_file(cmake/chuheConfig.cmake.in package/chuheConfig.cmake @ONLY)
# A later release serves whatever was written for an earlier one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/chuheConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${config_folder}")
