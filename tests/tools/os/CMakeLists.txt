chuhe_tests(os LINK chuhe_os)
target_compile_definitions(os_tests PRIVATE CHUHE_PUPPET="$<TARGET_FILE:puppet>")
add_dependencies(os_tests puppet)
