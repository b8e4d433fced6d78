chuhe_tests(protocol LINK chuhe_protocol chuhe_books)
chuhe_fuzzer(protocol SOURCE protocol_fuzzer.cpp SEEDS seeds LINK chuhe_protocol)

# These talk to the real program.
chuhe_tests(gui FOLDER gui LINK chuhe_engine chuhe_os)
target_compile_definitions(gui_tests PRIVATE CHUHE_PROGRAM="$<TARGET_FILE:chuhe>")
add_dependencies(gui_tests chuhe)
