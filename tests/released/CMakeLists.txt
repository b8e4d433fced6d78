foreach(archive ee5019a/files/fit.tar.xz 0.1.0/files/trained.tar.xz)
    string(REGEX MATCH "^[^/]+" release ${archive})
    file(ARCHIVE_EXTRACT INPUT "${CMAKE_CURRENT_SOURCE_DIR}/${archive}"
         DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/unpacked/${release}")
endforeach()

add_library(released_setting INTERFACE)
target_link_libraries(released_setting INTERFACE chuhe_os nlohmann_json::nlohmann_json)
target_compile_definitions(released_setting INTERFACE
    CHUHE_PROGRAM="$<TARGET_FILE:chuhe>"
    CHUHE_TRAINER="$<TARGET_FILE:chuhe-train>"
    CHUHE_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}"
    CHUHE_UNPACKED="${CMAKE_CURRENT_BINARY_DIR}/unpacked")
add_dependencies(released_setting chuhe chuhe-train)

chuhe_tests(released LINK released_setting chuhe_train)
target_sources(released_tests PRIVATE ee5019a/files_test.cpp 0.1.0/files_test.cpp)
# The server's target brings the HTTP client.
chuhe_tests(released_web FOLDER web LINK released_setting chuhe_serve)

# Linked as a user would, and so without the other tests' support code, which sees the inner headers.
add_executable(released_library library_names.cpp)
target_compile_options(released_library PRIVATE -O0)
target_link_libraries(released_library PRIVATE chuhe::chuhe)
add_test(NAME released_library COMMAND released_library)
set_tests_properties(released_library PROPERTIES LABELS released)
