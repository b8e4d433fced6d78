chuhe_tests(jobs LINK chuhe_jobs)

chuhe_tests(writing FOLDER commands LINK chuhe_records chuhe_os nlohmann_json::nlohmann_json)
target_compile_definitions(writing_tests PRIVATE CHUHE_PROGRAM="$<TARGET_FILE:chuhe>")
add_dependencies(writing_tests chuhe chuhe-train puppet)
