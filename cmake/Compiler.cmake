# Language, instruction set, sanitizers and warnings.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
# Parsing headers is most of the build, so a target's sources are compiled together. Names in
# anonymous namespaces must therefore differ within a folder.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
endif()
# -O3 builds more slowly and runs no faster here.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# A project that embeds Chuhe and names no build type should still get a fast engine.
if(NOT PROJECT_IS_TOP_LEVEL)
    add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")
endif()
# The library may end up in a shared object, such as another language's module.
if((NOT CHUHE_TOOLS OR CHUHE_PYTHON) AND NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_compile_options(-fno-semantic-interposition)
endif()

set(flags_native -march=native)
set(flags_sse2 -march=x86-64)
set(flags_avx2 -march=x86-64-v3)
set(flags_avx512 -march=x86-64-v4)
set(flags_neon -march=armv8-a)
# Emscripten's std::stop_token is in the experimental library.
set(flags_wasm -msimd128 -msse2 -fwasm-exceptions -fexperimental-library)
add_compile_options(${flags_${CHUHE_TIER}})
if(CHUHE_TIER STREQUAL sse2 OR CHUHE_BASE_TIER STREQUAL neon)
    # Or GCC remarks that it passes some values differently from its older releases.
    add_compile_options(-Wno-psabi)
endif()

# For the boards, whose code is short of registers. With AVX-512, GCC would keep integers in the
# upper vector registers, which is slower than the stack.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CHUHE_BASE_TIER STREQUAL sse2)
    foreach(register RANGE 16 31)
        list(APPEND CHUHE_BOARD_FLAGS -ffixed-xmm${register})
    endforeach()
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # The attack tables are computed at compile time.
    add_compile_options(-fconstexpr-steps=100000000)
    # Clang 19 blames us for a deprecated call inside GCC 12's std::stable_sort. A GCC build still
    # reports those in our own code.
    add_compile_options(-Wno-deprecated-declarations)
endif()

if(CHUHE_SANITIZE)
    add_compile_options(-fsanitize=${CHUHE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g1)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${CHUHE_SANITIZE})
endif()

if(WIN32)
    add_compile_definitions(WIN32_LEAN_AND_MEAN)
endif()

if(CHUHE_TUNING)
    add_compile_definitions(CHUHE_TUNING)
endif()

set(CHUHE_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
                   -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough)
if(EMSCRIPTEN)
    # Its std::size_t has 32 bits, and tables are indexed by parts of 64-bit words.
    list(APPEND CHUHE_WARNINGS -Wno-shorten-64-to-32)
endif()
if(CHUHE_WERROR)
    list(APPEND CHUHE_WARNINGS -Werror)
endif()
