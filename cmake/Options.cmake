# What to build. Inside another project the defaults give the library alone, for any processor.

include(CMakeDependentOption)

if(EMSCRIPTEN)
    set(tiers wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(tiers neon native)
else()
    set(tiers sse2 avx2 avx512 native)
endif()
list(GET tiers 0 CHUHE_BASE_TIER)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT SKBUILD)
    set(default_tier native)
else()
    set(default_tier ${CHUHE_BASE_TIER})
endif()
set(CHUHE_TIER ${default_tier} CACHE STRING "Instruction set")
set_property(CACHE CHUHE_TIER PROPERTY STRINGS ${tiers})
if(NOT CHUHE_TIER IN_LIST tiers)
    list(JOIN tiers ", " tiers)
    message(FATAL_ERROR "CHUHE_TIER is '${CHUHE_TIER}'; use one of ${tiers}")
endif()

option(CHUHE_TOOLS "Build the programs, and not only the library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CHUHE_TESTS "Build the tests" ON CHUHE_TOOLS OFF)
cmake_dependent_option(CHUHE_BENCHMARKS "Build the benchmarks" ON "CHUHE_TOOLS;NOT WIN32" OFF)
option(CHUHE_PYTHON "Build the Python package, in python/; pip sets it" OFF)
option(CHUHE_RELEASE "Build every tier and the packages; the release preset sets it" OFF)
cmake_dependent_option(CHUHE_SYSTEM_LIBRARIES "Fetch only the libraries that are not installed" ON
                       "NOT CMAKE_CROSSCOMPILING;NOT CHUHE_RELEASE" OFF)

# Where the wasm preset writes the static page, and the other builds find it.
set(CHUHE_PAGE_FOLDER "${PROJECT_SOURCE_DIR}/build/share/chuhe/page")

set(CHUHE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
option(CHUHE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(CHUHE_TUNING "Offer the search's margins as engine options" OFF)
option(CHUHE_WERROR "Treat warnings in the source as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
