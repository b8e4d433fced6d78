# eval/built_in_network.cpp has the assembler include the network file. Link-time optimisation would
# part the file's labels from the code that uses them.
set(network_file "${PROJECT_SOURCE_DIR}/eval/network.nnue")
set_source_files_properties(eval/built_in_network.cpp PROPERTIES
    COMPILE_DEFINITIONS "CHUHE_NETWORK_FILE=\"${network_file}\""
    COMPILE_OPTIONS -fno-lto
    OBJECT_DEPENDS "${network_file}"
    SKIP_UNITY_BUILD_INCLUSION ON)
