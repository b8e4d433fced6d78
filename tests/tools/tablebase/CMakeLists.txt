chuhe_tests(tablebase LINK chuhe_tablebase chuhe_protocol chuhe_books chuhe_train nlohmann_json::nlohmann_json)
target_compile_definitions(tablebase_tests PRIVATE CHUHE_PROGRAM="$<TARGET_FILE:chuhe>")
add_dependencies(tablebase_tests chuhe)
