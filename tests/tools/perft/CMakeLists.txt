chuhe_tests(perft LINK chuhe_perft)
target_compile_definitions(perft_tests PRIVATE CHUHE_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
add_dependencies(perft_tests mock_engine)
