# eval/built_in_network.cpp has the assembler include the network and the policy. Link-time
# optimisation would part their labels from the code that uses them.
set(network_file "${PROJECT_SOURCE_DIR}/eval/network.nnue")
set(policy_file "${PROJECT_SOURCE_DIR}/eval/policy.bin")
# A compiler cache does not look into those files, so their checksums go into the source.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${network_file}" "${policy_file}")
file(MD5 "${network_file}" network_sum)
file(MD5 "${policy_file}" policy_sum)
set(included_files "CHUHE_NETWORK_FILE=\"${network_file}\"" "CHUHE_POLICY_FILE=\"${policy_file}\""
    "CHUHE_CHECKSUMS=\"${network_sum} ${policy_sum}\"")
set_source_files_properties(eval/built_in_network.cpp PROPERTIES
    COMPILE_DEFINITIONS "${included_files}"
    COMPILE_OPTIONS -fno-lto
    SKIP_UNITY_BUILD_INCLUSION ON)
