chuhe_tests(cli LINK chuhe_engine chuhe_os nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
    CHUHE_PROGRAM="$<TARGET_FILE:chuhe>"
    CHUHE_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
add_dependencies(cli_tests chuhe mock_engine)
