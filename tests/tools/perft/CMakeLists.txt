chuhe_program(flawed_generator COLD SOURCES flawed_generator.cpp)
target_include_directories(flawed_generator PRIVATE "${PROJECT_SOURCE_DIR}")

chuhe_tests(perft LINK chuhe_perft nlohmann_json::nlohmann_json)
target_compile_definitions(perft_tests PRIVATE
    CHUHE_PROGRAM="$<TARGET_FILE:chuhe>"
    CHUHE_FLAWED_GENERATOR="$<TARGET_FILE:flawed_generator>"
    CHUHE_MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
add_dependencies(perft_tests chuhe flawed_generator mock_engine)
