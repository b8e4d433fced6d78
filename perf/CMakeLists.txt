# Each NAME_benchmark.cpp here is a program of its own, and may use any layer. One that has no
# main() gets Google Benchmark's. The target `benchmarks` builds them all.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    chuhe_leave_out("the benchmarks" "Google Benchmark")
    add_custom_target(benchmarks COMMAND echo "${left_out}" COMMAND false VERBATIM)
    return()
endif()

chuhe_library(perf_support FOLDER support LINK chuhe_boards chuhe_os benchmark::benchmark)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
if(NOT TARGET chuhe_serve)
    list(FILTER sources EXCLUDE REGEX "/web_benchmark.cpp$")
endif()
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    chuhe_program(${name} SOURCES ${source}
                  LINK chuhe_perf_support chuhe_match chuhe_perft $<TARGET_NAME_IF_EXISTS:chuhe_serve>
                       chuhe_review chuhe_tablebase nlohmann_json::nlohmann_json benchmark::benchmark_main)
    target_compile_definitions(${name} PRIVATE
        CHUHE_PROGRAM="$<TARGET_FILE:chuhe>"
        CHUHE_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
    add_dependencies(benchmarks ${name})
endforeach()
add_dependencies(benchmarks chuhe)

add_subdirectory(kernels)
