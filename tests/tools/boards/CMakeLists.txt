chuhe_tests(boards LINK chuhe_boards chuhe_perft)

# The manual's board is far too slow for the tests above, so it enters a program of its own.
add_library(example_board OBJECT "${PROJECT_SOURCE_DIR}/docs/example/board.cpp")
target_link_libraries(example_board PRIVATE chuhe_boards)
target_compile_options(example_board PRIVATE ${CHUHE_WARNINGS})
chuhe_tests(example_board FOLDER example LINK example_board chuhe_boards)
