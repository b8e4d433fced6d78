# eval/built_in_network.cpp has the assembler include the network and the policy. Link-time
# optimisation would part their labels from the code that uses them.
set(network_file "${PROJECT_SOURCE_DIR}/eval/network.nnue")
set(policy_file "${PROJECT_SOURCE_DIR}/eval/policy.bin")
set_source_files_properties(eval/built_in_network.cpp PROPERTIES
    COMPILE_DEFINITIONS "CHUHE_NETWORK_FILE=\"${network_file}\";CHUHE_POLICY_FILE=\"${policy_file}\""
    COMPILE_OPTIONS -fno-lto
    OBJECT_DEPENDS "${network_file};${policy_file}"
    SKIP_UNITY_BUILD_INCLUSION ON)
