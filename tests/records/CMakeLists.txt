chuhe_tests(records LINK chuhe_records)
chuhe_tests(ccbridge FOLDER ccbridge LINK chuhe_records)

chuhe_tests(record_commands FOLDER commands LINK chuhe_records chuhe_os nlohmann_json::nlohmann_json)
target_compile_definitions(record_commands_tests PRIVATE CHUHE_PROGRAM="$<TARGET_FILE:chuhe>")
add_dependencies(record_commands_tests chuhe)

foreach(reader pgn list dhtmlxq xqf ccbridge)
    chuhe_fuzzer(${reader} SOURCE ${reader}_fuzzer.cpp SEEDS seeds/${reader} LINK chuhe_records)
endforeach()
