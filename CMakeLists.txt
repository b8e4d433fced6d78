cmake_minimum_required(VERSION 3.25)
project(chuhe VERSION 0.1.0 DESCRIPTION "A Xiangqi engine" LANGUAGES CXX)

include(cmake/Options.cmake)
include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# Each layer links only to the ones before it.
chuhe_library(support HOT FOLDER support)
target_link_libraries(chuhe_support PRIVATE chuhe_utfcpp)
chuhe_library(bitboard HOT FOLDER bitboard LINK chuhe_support xsimd)
# The generator is slow to compile and the attack tables are too: let them take a core each.
# It reads no input, so a fuzzer gains nothing by tracing it.
set_source_files_properties(bitboard/movegen.cpp bitboard/perft.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<BOOL:${CHUHE_FUZZ}>:-fno-sanitize-coverage=${CHUHE_FUZZ_TRACES}>")
chuhe_library(eval HOT FOLDER eval LINK chuhe_bitboard)
include(cmake/Network.cmake)
chuhe_library(search HOT FOLDER search LINK chuhe_eval Threads::Threads)
add_subdirectory(engine/book)
chuhe_library(engine FOLDER engine LINK chuhe_search chuhe_book chuhe_fmt)
target_compile_definitions(chuhe_engine PRIVATE CHUHE_VERSION="${PROJECT_VERSION}")

add_subdirectory(engine/notation)
add_subdirectory(engine/encoding)
add_subdirectory(engine/records)
add_subdirectory(engine/library)

if(CHUHE_TOOLS)
    add_subdirectory(engine/play)
    add_subdirectory(engine/plot)
    add_subdirectory(engine/protocol)
    add_subdirectory(engine/review)
    add_subdirectory(tools)
endif()
if(CHUHE_BENCHMARKS)
    add_subdirectory(perf EXCLUDE_FROM_ALL)
endif()
if(CHUHE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(CHUHE_RELEASE)
    include(cmake/Release.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
    include(cmake/Install.cmake)
endif()
