# The tests in browser/ need Chromium and Node; .ci/web runs them.
chuhe_tests(web LINK chuhe_tablebase chuhe_serve)
target_compile_definitions(web_tests PRIVATE CHUHE_PROGRAM="$<TARGET_FILE:chuhe>")
add_dependencies(web_tests chuhe)
