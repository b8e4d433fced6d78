find_package(GTest REQUIRED)
include(GoogleTest)

chuhe_library(test_support FOLDER support LINK chuhe_bitboard GTest::gtest)
target_compile_definitions(chuhe_test_support PRIVATE
    CHUHE_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

chuhe_tests(bitboard FOLDER bitboard LINK chuhe_bitboard)

# Every other folder of tests has a list of its own.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list_file IN LISTS lists)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
