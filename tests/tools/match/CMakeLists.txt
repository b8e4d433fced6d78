chuhe_program(mock_engine COLD SOURCES mock_engine.cpp LINK chuhe_engine)

chuhe_tests(match LINK chuhe_match nlohmann_json::nlohmann_json)
target_compile_definitions(match_tests PRIVATE
    CHUHE_PROGRAM="$<TARGET_FILE:chuhe>"
    CHUHE_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
add_dependencies(match_tests chuhe mock_engine)
