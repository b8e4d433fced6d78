chuhe_library(boards LINK chuhe_eval chuhe_fmt)
target_compile_options(chuhe_boards PRIVATE ${CHUHE_BOARD_FLAGS})
# Each kind of board is slow to compile: let it take a core.
set_source_files_properties(bitboards.cpp mailboxes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The contest says how it was built.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
get_directory_property(options COMPILE_OPTIONS)
list(JOIN options " " options)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${options}" flags)
string(REPLACE "GNU" "GCC" compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
configure_file(build_info.h.in build_info.h @ONLY)
target_include_directories(chuhe_boards PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# A board may enter itself from a file that nothing refers to, which a linker would leave out.
target_link_libraries(chuhe_boards INTERFACE $<TARGET_OBJECTS:chuhe_boards>)
