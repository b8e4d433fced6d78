# A target is a folder: every source file directly in it belongs to the target.

# chuhe_library(NAME [COLD] [FOLDER folders...] [EXCLUDE regex] [LINK targets...]) makes chuhe_NAME.
# COLD is for code whose speed does not matter.
function(chuhe_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg COLD EXCLUDE "FOLDER;LINK")
    if(NOT arg_FOLDER)
        set(arg_FOLDER .)
    endif()
    list(TRANSFORM arg_FOLDER APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    foreach(excluded "/main\\.cpp$" ${arg_EXCLUDE})
        list(FILTER sources EXCLUDE REGEX "${excluded}")
    endforeach()
    add_library(chuhe_${name} STATIC ${sources})
    target_include_directories(chuhe_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_compile_options(chuhe_${name} PRIVATE ${CHUHE_WARNINGS})
    if(arg_COLD)
        target_compile_options(chuhe_${name} PRIVATE ${CHUHE_COLD_FLAG})
    endif()
    target_link_libraries(chuhe_${name} PUBLIC ${arg_LINK})
endfunction()

# chuhe_program(NAME SOURCES files... [LINK targets...])
function(chuhe_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    target_compile_options(${name} PRIVATE ${CHUHE_WARNINGS})
    target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

# chuhe_tests(NAME [FOLDER folder] [LINK targets...]) makes NAME_tests from the folder's *_test.cpp.
# The tests carry the CTest label NAME.
function(chuhe_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER LINK)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER}/*_test.cpp")
    add_executable(${name}_tests ${sources})
    # Optimising a test takes longer than running it.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE ${arg_LINK} chuhe_test_support GTest::gmock_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

# chuhe_fuzzer(NAME SOURCE file [LINK targets...]) makes fuzz_NAME, and a short seeded run as a test.
# SEEDS is a folder of first inputs.
function(chuhe_fuzzer name)
    if(NOT CHUHE_FUZZ)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;SEEDS" LINK)
    add_executable(fuzz_${name} ${arg_SOURCE})
    target_link_libraries(fuzz_${name} PRIVATE ${arg_LINK})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    # Tracing slows code down, so only the code that reads input is traced.
    list(FILTER arg_LINK INCLUDE REGEX "^chuhe_")
    foreach(traced fuzz_${name} ${arg_LINK} chuhe_bitboard chuhe_notation)
        target_compile_options(${traced} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    set(corpus "${PROJECT_BINARY_DIR}/corpus/${name}")
    file(COPY "${arg_SEEDS}/" DESTINATION "${corpus}")
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_total_time=5 "${corpus}")
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()
