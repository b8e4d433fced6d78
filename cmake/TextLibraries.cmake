# utfcpp, uchardet and iconv. The first two are fetched if they are absent, and end up inside
# libchuhe.a, so that its users need neither. Their own CMake files are not run: they would add
# tests and install rules to a user's project.
include(FetchContent)
FetchContent_Declare(utfcpp SOURCE_SUBDIR none
    GIT_REPOSITORY https://github.com/nemtrif/utfcpp.git
    GIT_TAG 819011bb01628fe1aa2f1da9f2c842a48fd5680b # 4.1.1
    GIT_SUBMODULES "")
FetchContent_Declare(uchardet SOURCE_SUBDIR none
    URL https://www.freedesktop.org/software/uchardet/releases/uchardet-0.0.8.tar.xz
    URL_HASH SHA256=e97a60cfc00a1c147a674b097bb1422abd9fa78a2d9ce3f3fdcc2e78a34ac5f0)

# It is headers alone, so the host's copy serves a cross build too.
find_path(CHUHE_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp PATHS /usr/include
          NO_CMAKE_FIND_ROOT_PATH)
add_library(chuhe_utfcpp INTERFACE IMPORTED)
if(CHUHE_UTFCPP_INCLUDE_DIR AND NOT FETCHCONTENT_SOURCE_DIR_UTFCPP)
    target_include_directories(chuhe_utfcpp INTERFACE "${CHUHE_UTFCPP_INCLUDE_DIR}")
else()
    FetchContent_MakeAvailable(utfcpp)
    target_include_directories(chuhe_utfcpp INTERFACE "${utfcpp_SOURCE_DIR}/source")
endif()

set(CHUHE_ENCODING_LIBRARIES "$<BUILD_INTERFACE:chuhe_uchardet>")
find_path(CHUHE_UCHARDET_INCLUDE_DIR uchardet.h PATH_SUFFIXES uchardet)
find_library(CHUHE_UCHARDET_LIBRARY NAMES libuchardet.a uchardet NAMES_PER_DIR)
set(uchardet_headers "${CHUHE_UCHARDET_INCLUDE_DIR}")
if(NOT uchardet_headers OR NOT CHUHE_UCHARDET_LIBRARY OR WIN32 OR FETCHCONTENT_SOURCE_DIR_UCHARDET)
    FetchContent_MakeAvailable(uchardet)
    set(uchardet_headers "${uchardet_SOURCE_DIR}/src")
    file(GLOB uchardet_sources "${uchardet_headers}/*.cpp" "${uchardet_headers}/LangModels/*.cpp")
    add_library(chuhe_uchardet OBJECT ${uchardet_sources})
    target_compile_options(chuhe_uchardet PRIVATE -w)
    set_target_properties(chuhe_uchardet PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
elseif(CHUHE_UCHARDET_LIBRARY MATCHES "\\.a$")
    # Debian's archive can go into a shared object only once its inner symbols are local.
    set(uchardet_object "${PROJECT_BINARY_DIR}/uchardet.o")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
        "${CMAKE_LINKER}" -r --whole-archive "${CHUHE_UCHARDET_LIBRARY}" -o "${uchardet_object}")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
        "${CMAKE_OBJCOPY}" --wildcard -G uchardet_* -G DW.ref.* "${uchardet_object}")
    add_library(chuhe_uchardet OBJECT IMPORTED)
    set_target_properties(chuhe_uchardet PROPERTIES IMPORTED_OBJECTS "${uchardet_object}")
else()
    # A system that has only the shared library links to it.
    add_library(chuhe_uchardet INTERFACE IMPORTED)
    list(APPEND CHUHE_ENCODING_LIBRARIES "${CHUHE_UCHARDET_LIBRARY}")
endif()
target_include_directories(chuhe_uchardet SYSTEM INTERFACE "${uchardet_headers}")

if(NOT WIN32)
    find_package(Iconv REQUIRED)
    list(APPEND CHUHE_ENCODING_LIBRARIES Iconv::Iconv)
endif()
