# The package is put together in python/chuhe, with each tier's module in a folder of its own.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir COMMAND_ERROR_IS_FATAL ANY
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
set(package "${PROJECT_BINARY_DIR}/python/chuhe")

add_custom_target(python_package ALL
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/chuhe" "${package}")

# Builds a module into `folder`, and has nanobind write its types for mypy.
function(chuhe_python_module name folder)
    nanobind_add_module(${name} NB_SUPPRESS_WARNINGS NOMINSIZE ${ARGN})
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${folder}")
    target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_options(${name} PRIVATE ${CHUHE_WARNINGS})
    # Another module in the process may hold its own copy of a library.
    target_link_options(${name} PRIVATE -Wl,--exclude-libs,ALL)
    nanobind_add_stub(${name}_stub MODULE ${name} OUTPUT "${package}/${name}.pyi"
                      PYTHON_PATH "${folder}" DEPENDS ${name})
    add_dependencies(python_package ${name}_stub)
endfunction()

chuhe_python_module(_native "${package}/_${CHUHE_TIER}" module.cpp rules.cpp services.cpp)
target_link_libraries(_native PRIVATE chuhe::chuhe)
target_link_options(_native PRIVATE -Wl,--wrap=__cxa_atexit)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

if(CHUHE_BASE_TIER STREQUAL sse2)
    chuhe_python_module(_x86 "${package}" x86.cpp ../../support/x86/tier_choice.cpp)
    target_link_libraries(_x86 PRIVATE chuhe_support)
endif()

if(SKBUILD)
    install(DIRECTORY "${package}" DESTINATION . PATTERN __pycache__ EXCLUDE)
endif()
if(SKBUILD AND CHUHE_BASE_TIER STREQUAL sse2)
    foreach(tier avx2 avx512)
        chuhe_build_tier(${tier} _native -DCHUHE_TOOLS=OFF -DCHUHE_PYTHON=ON
                         "-DPython_EXECUTABLE=${Python_EXECUTABLE}")
        install(DIRECTORY "${PROJECT_BINARY_DIR}/${tier}/python/chuhe" DESTINATION .)
    endforeach()
endif()
