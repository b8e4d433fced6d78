# Each NAME_benchmark.cpp here is a Google Benchmark suite. The target `benchmarks` builds them all,
# and the program that tools_benchmark.py measures.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    set(lack "the benchmarks need Google Benchmark: install it, and run CMake again")
    add_custom_target(benchmarks COMMAND echo "${lack}" COMMAND false VERBATIM)
    return()
endif()

chuhe_library(perf_support FOLDER support LINK chuhe_boards chuhe_engine benchmark::benchmark)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    chuhe_program(${name} SOURCES ${source} LINK chuhe_perf_support benchmark::benchmark_main)
    add_dependencies(benchmarks ${name})
endforeach()
add_dependencies(benchmarks chuhe)

add_subdirectory(kernels)
