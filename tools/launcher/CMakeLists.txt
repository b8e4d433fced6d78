chuhe_library(launcher COLD FOLDER ../../support/x86 LINK chuhe_support)

chuhe_program(chuhe-launcher SOURCES main.cpp LINK chuhe_launcher)
# A relative path, so that an unpacked archive works wherever it is put.
file(RELATIVE_PATH tier_folder
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/chuhe")
target_compile_definitions(chuhe-launcher PRIVATE CHUHE_TIER_FOLDER="${tier_folder}")
# It starts sooner without the C++ library to load, and keeps only the little of it that it uses.
if(NOT CHUHE_SANITIZE)
    target_link_options(chuhe-launcher PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
endif()
