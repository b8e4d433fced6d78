cmake_minimum_required(VERSION 3.25)
project(chuhe VERSION 0.1.0 DESCRIPTION "A Xiangqi engine" LANGUAGES CXX)

set(CHUHE_TIER native CACHE STRING "Instruction set: native, sse2, avx2 or avx512")
set_property(CACHE CHUHE_TIER PROPERTY STRINGS native sse2 avx2 avx512)
set(CHUHE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
option(CHUHE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHUHE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CHUHE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(CHUHE_TUNING "Offer the search's margins as engine options" OFF)
option(CHUHE_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(xsimd REQUIRED)
# Debian's xsimd asks for xtl, for complex numbers that we do not use, without depending on it.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "" INTERFACE_COMPILE_DEFINITIONS "")
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Each layer links only to the ones before it.
chuhe_library(bitboard FOLDER bitboard)
# The generator is slow to compile and the attack tables are too: let them take a core each.
set_source_files_properties(bitboard/movegen.cpp bitboard/perft.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
chuhe_library(eval FOLDER eval LINK chuhe_bitboard xsimd)
chuhe_library(search FOLDER search LINK chuhe_eval Threads::Threads)
chuhe_library(engine FOLDER engine LINK chuhe_search fmt::fmt)
target_compile_definitions(chuhe_engine PRIVATE CHUHE_VERSION="${PROJECT_VERSION}")

chuhe_add_folders(engine/notation engine/records engine/protocol)
chuhe_add_folders(tools/os perf/boards tools/match tools/perft tools/web tools/cli tools/train)

if(CHUHE_BENCHMARKS)
    chuhe_add_folders(perf)
endif()
if(CHUHE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
