# The toolchain of the windows preset: Debian's MinGW-w64, in the variant that has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# One file with no DLLs, and as much stack for the search as Linux gives.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608")
# GCC assumes a stack aligned for AVX, which Windows does not provide.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move")
# It also trusts an inline function to spare the registers that its own copy spares, though the
# linker may keep another file's copy.
string(APPEND CMAKE_CXX_FLAGS_INIT " -fno-ipa-ra")
