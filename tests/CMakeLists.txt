# The node count of `chuhe bench`, which every build must give.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bench_count.txt)
file(STRINGS bench_count.txt nodes)
chuhe_program(bench_count SOURCES bench_count.cpp LINK chuhe_engine)
add_test(NAME bench_count COMMAND bench_count ${nodes})
set_tests_properties(bench_count PROPERTIES LABELS bench)

chuhe_program(library_example SOURCES ../docs/example/main.cpp LINK chuhe::chuhe)
add_test(NAME library_example COMMAND library_example)
set_tests_properties(library_example PROPERTIES
    LABELS example PASS_REGULAR_EXPRESSION "35 legal moves.*depth 8, .*炮二平五")

find_package(GTest CONFIG QUIET)
if(NOT TARGET GTest::gmock_main)
    message(WARNING "Most tests need GoogleTest and GoogleMock: install them, and run CMake again.")
    add_test(NAME tests_that_need_googletest COMMAND true)
    set_tests_properties(tests_that_need_googletest PROPERTIES DISABLED ON)
    return()
endif()
include(GoogleTest)

chuhe_precompile(test HEADERS <gtest/gtest.h> LINK GTest::gtest)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
chuhe_library(test_support COLD FOLDER support support/${system} LINK chuhe_bitboard GTest::gtest)
target_compile_definitions(chuhe_test_support PRIVATE
    CHUHE_PROGRAM_FOLDER="${PROJECT_BINARY_DIR}" CHUHE_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

set(CHUHE_TEST_FILTER *)
if(WIN32)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS not_on_windows.txt)
    file(STRINGS not_on_windows.txt names REGEX "^[^#]")
    list(JOIN names : names)
    set(CHUHE_TEST_FILTER -${names})
endif()

chuhe_tests(bitboard FOLDER bitboard LINK chuhe_bitboard)

# Every other folder of tests has a list of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list_file IN LISTS lists)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
