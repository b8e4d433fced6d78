# A target is a folder: every source file directly in it belongs to the target.

# Optimising takes longer than running most code, and so does parsing the same headers again. So
# there are two kinds of code that are optimised less and share precompiled headers: cold, and test.
set(CHUHE_cold_FLAG -O0)
set(CHUHE_test_FLAG -O0)
if(CMAKE_BUILD_TYPE MATCHES Rel)
    set(CHUHE_cold_FLAG -O1)
endif()
# GCC takes a precompiled header only if it was made as pedantically as the code that uses it.
list(APPEND CHUHE_cold_FLAG -Wpedantic)

# chuhe_precompile(KIND [HEADERS headers... LINK targets...]) adds to the usual headers.
function(chuhe_precompile kind)
    if(CMAKE_DISABLE_PRECOMPILE_HEADERS OR NOT CHUHE_TOOLS)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK")
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(${kind}_headers OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
    target_compile_options(${kind}_headers PRIVATE ${CHUHE_${kind}_FLAG})
    target_link_libraries(${kind}_headers PRIVATE xsimd ${arg_LINK})
    target_precompile_headers(${kind}_headers PRIVATE <algorithm> <chrono> <filesystem> <fstream>
        <functional> <map> <memory_resource> <mutex> <optional> <span> <sstream> <thread> <vector>
        <xsimd/xsimd.hpp> ${arg_HEADERS})
endfunction()
chuhe_precompile(cold)

function(chuhe_compile_as kind target)
    target_compile_options(${target} PRIVATE ${CHUHE_${kind}_FLAG})
    if(TARGET ${kind}_headers)
        target_include_directories(${target} SYSTEM PRIVATE
            $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)
        target_precompile_headers(${target} REUSE_FROM ${kind}_headers)
    endif()
endfunction()

# chuhe_library(NAME [COLD|HOT] [FOLDER folders...] [LINK targets...]) makes chuhe_NAME. COLD is for
# code whose speed does not matter. With sanitizers, all is cold that is not HOT.
function(chuhe_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "COLD;HOT" "" "FOLDER;LINK")
    if(NOT arg_FOLDER)
        set(arg_FOLDER .)
    endif()
    list(TRANSFORM arg_FOLDER APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(chuhe_${name} STATIC ${sources})
    target_include_directories(chuhe_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_compile_options(chuhe_${name} PRIVATE ${CHUHE_WARNINGS})
    if(arg_COLD OR (CHUHE_SANITIZE AND NOT arg_HOT))
        chuhe_compile_as(cold chuhe_${name})
    endif()
    target_link_libraries(chuhe_${name} PUBLIC ${arg_LINK})
endfunction()

# chuhe_program(NAME [COLD] SOURCES files... [LINK targets...])
function(chuhe_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg COLD "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    target_compile_options(${name} PRIVATE ${CHUHE_WARNINGS})
    if(arg_COLD)
        chuhe_compile_as(cold ${name})
    endif()
    target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

# chuhe_build_tier(TIER TARGET [cache arguments...]) makes a target in a build of its own, in the
# folder TIER, so that no code of a higher tier can get into a lower one.
function(chuhe_build_tier tier target)
    include(ExternalProject)
    foreach(name CHUHE_WERROR CHUHE_SYSTEM_LIBRARIES CMAKE_TOOLCHAIN_FILE CMAKE_MAKE_PROGRAM
            CMAKE_C_COMPILER CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER
            CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS CMAKE_PREFIX_PATH)
        list(JOIN ${name} "|" value)
        list(APPEND inherited "-D${name}:STRING=${value}")
    endforeach()
    get_property(fetched GLOBAL PROPERTY CHUHE_FETCHED)
    foreach(name IN LISTS fetched)
        get_property(folder TARGET chuhe_${name} PROPERTY CHUHE_SOURCE)
        string(TOUPPER ${name} name)
        list(APPEND inherited "-DFETCHCONTENT_SOURCE_DIR_${name}:PATH=${folder}")
    endforeach()
    ExternalProject_Add(chuhe-${tier}
        SOURCE_DIR "${PROJECT_SOURCE_DIR}"
        BINARY_DIR "${PROJECT_BINARY_DIR}/${tier}"
        LIST_SEPARATOR |
        CMAKE_ARGS -DCHUHE_TIER=${tier} -DCHUHE_TESTS=OFF -DCHUHE_BENCHMARKS=OFF
            -DCMAKE_BUILD_TYPE=Release --no-warn-unused-cli ${inherited} ${ARGN}
        BUILD_COMMAND "${CMAKE_COMMAND}" --build . --target ${target}
        BUILD_ALWAYS ON
        # One tier at a time: each already uses every core.
        USES_TERMINAL_BUILD ON
        INSTALL_COMMAND "")
endfunction()

# chuhe_tests(NAME [FOLDER folder] [LINK targets...]) makes NAME_tests from the folder's *_test.cpp.
# The tests carry the CTest label NAME.
function(chuhe_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER LINK)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER}/*_test.cpp")
    add_executable(${name}_tests ${sources})
    chuhe_compile_as(test ${name}_tests)
    # The library's tests link as a user would, and the support code would show them inner headers.
    if(NOT "chuhe::chuhe" IN_LIST arg_LINK)
        list(APPEND arg_LINK chuhe_test_support)
    endif()
    target_link_libraries(${name}_tests PRIVATE ${arg_LINK} GTest::gmock_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         TEST_FILTER ${CHUHE_TEST_FILTER} PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

# What libFuzzer follows. Asking for it as -fsanitize=fuzzer-no-link would bar precompiled headers.
set(CHUHE_FUZZ_TRACES inline-8bit-counters,pc-table,indirect-calls,trace-cmp)

if(CHUHE_FUZZ)
    add_custom_target(fuzzers)
endif()

# chuhe_fuzzer(NAME SOURCE file [LINK targets...]) makes fuzz_NAME, and a short seeded run as a test.
# SEEDS is a folder of first inputs.
function(chuhe_fuzzer name)
    if(NOT CHUHE_FUZZ)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;SEEDS" LINK)
    add_executable(fuzz_${name} ${arg_SOURCE})
    add_dependencies(fuzzers fuzz_${name})
    chuhe_compile_as(cold fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE ${arg_LINK})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    # Tracing slows code down, so only the code that reads input is traced.
    list(FILTER arg_LINK INCLUDE REGEX "^chuhe_")
    foreach(traced fuzz_${name} ${arg_LINK} chuhe_bitboard chuhe_notation)
        target_compile_options(${traced} PRIVATE -fsanitize-coverage=${CHUHE_FUZZ_TRACES})
    endforeach()
    set(corpus "${PROJECT_BINARY_DIR}/corpus/${name}")
    file(COPY "${arg_SEEDS}/" DESTINATION "${corpus}")
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -max_total_time=3 "${corpus}")
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
endfunction()
