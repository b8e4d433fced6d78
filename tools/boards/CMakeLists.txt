chuhe_library(boards LINK chuhe_eval chuhe_fmt)
if(CHUHE_SANITIZE)
    # Optimising eight boards full of checks takes far longer than their tests do.
    target_compile_options(chuhe_boards PRIVATE -O0)
endif()

# The contest says how it was built.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(options COMPILE_OPTIONS)
list(JOIN options " " options)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${options}" flags)
string(REPLACE "GNU" "GCC" compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
configure_file(build_info.h.in build_info.h @ONLY)
target_include_directories(chuhe_boards PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
