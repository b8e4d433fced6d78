# Linked as a user would, and so without the other tests' support code, which sees the inner headers.
add_executable(library_tests library_test.cpp)
target_compile_options(library_tests PRIVATE -O0)
target_link_libraries(library_tests PRIVATE chuhe::chuhe GTest::gmock_main)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES LABELS library TIMEOUT 600)

chuhe_program(library_example SOURCES "${PROJECT_SOURCE_DIR}/docs/example/main.cpp"
              LINK chuhe::chuhe)
add_test(NAME library_example COMMAND library_example)
set_tests_properties(library_example PROPERTIES
    LABELS example PASS_REGULAR_EXPRESSION "35 legal moves.*depth 8, .*炮二平五")
