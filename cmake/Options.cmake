# What to build. Inside another project the defaults give the library alone, for any x86-64.

include(CMakeDependentOption)

if(PROJECT_IS_TOP_LEVEL)
    set(default_tier native)
else()
    set(default_tier sse2)
endif()
set(CHUHE_TIER ${default_tier} CACHE STRING "Instruction set: native, sse2, avx2 or avx512")
set_property(CACHE CHUHE_TIER PROPERTY STRINGS native sse2 avx2 avx512)

option(CHUHE_TOOLS "Build the programs, and not only the library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CHUHE_TESTS "Build the tests" ON "CHUHE_TOOLS;NOT WIN32" OFF)
cmake_dependent_option(CHUHE_BENCHMARKS "Build the benchmarks" ON "CHUHE_TOOLS;NOT WIN32" OFF)
option(CHUHE_RELEASE "Build every tier and the packages; the release preset sets it" OFF)

set(CHUHE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
option(CHUHE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(CHUHE_TUNING "Offer the search's margins as engine options" OFF)
option(CHUHE_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
