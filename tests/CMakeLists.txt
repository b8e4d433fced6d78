find_package(GTest REQUIRED)
include(GoogleTest)

chuhe_library(test_support FOLDER support LINK chuhe_bitboard GTest::gtest)
target_compile_definitions(chuhe_test_support PRIVATE
    CHUHE_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

chuhe_tests(bitboard FOLDER bitboard LINK chuhe_bitboard)
chuhe_add_folders(eval search engine engine/notation engine/records engine/protocol)
chuhe_add_folders(tools/os tools/cli tools/perft tools/match tools/web tools/train perf)
