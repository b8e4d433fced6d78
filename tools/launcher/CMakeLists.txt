chuhe_library(launcher COLD FOLDER ../../support/x86 LINK chuhe_support)

# Of chuhe_os it takes only what it needs, since it should start at once.
if(WIN32)
    set(sources ../os/windows/job.cpp ../os/windows/program.cpp)
else()
    set(sources ../os/linux/program.cpp)
endif()
chuhe_program(chuhe-launcher SOURCES main.cpp ${sources} LINK chuhe_launcher)
# A relative path, so that an unpacked archive works wherever it is put.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBEXECDIR
           BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}" OUTPUT_VARIABLE libexec)
target_compile_definitions(chuhe-launcher PRIVATE
    CHUHE_TIER_FOLDER="${libexec}/chuhe" CHUHE_PROGRAM_NAME="chuhe${CMAKE_EXECUTABLE_SUFFIX}")
# It starts sooner without the C++ library to load, and keeps only the little of it that it uses.
if(NOT CHUHE_SANITIZE)
    target_link_options(chuhe-launcher PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
endif()
