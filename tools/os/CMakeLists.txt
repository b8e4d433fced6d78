# What differs between systems is in a folder for each.
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
chuhe_library(os COLD FOLDER . ${system} LINK chuhe_support chuhe_fmt Threads::Threads)
target_compile_definitions(chuhe_os PRIVATE CHUHE_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")
