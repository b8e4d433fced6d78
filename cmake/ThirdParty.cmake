# The libraries that need not be installed. Each is a target chuhe_NAME: the system's copy if there
# is one, or else a pinned release, which is fetched and built in. Their own CMake files are not
# run: they would add tests and install rules to a user's project.
include(FetchContent)

# chuhe_third_party(NAME SYSTEM target HEADERS folder [SOURCES patterns...] LICENCE file FROM ...)
# FROM is for FetchContent_Declare(), and the paths are inside what it fetches.
function(chuhe_third_party name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SYSTEM;HEADERS;LICENCE" "SOURCES;FROM")
    set(target chuhe_${name})
    if(CHUHE_SYSTEM_LIBRARIES AND TARGET ${arg_SYSTEM})
        add_library(${target} INTERFACE IMPORTED GLOBAL)
        target_link_libraries(${target} INTERFACE ${arg_SYSTEM})
        return()
    endif()
    FetchContent_Declare(${name} SOURCE_SUBDIR none ${arg_FROM})
    FetchContent_MakeAvailable(${name})
    set(folder "${${name}_SOURCE_DIR}")
    if(arg_SOURCES)
        list(TRANSFORM arg_SOURCES PREPEND "${folder}/")
        file(GLOB sources ${arg_SOURCES})
        # Objects, which end up inside libchuhe.a. They are compiled alike for every tier, so that a
        # compiler cache has to compile them only once.
        add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
        get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
        list(FILTER options EXCLUDE REGEX "^-(march|Wno-psabi|fno-semantic-interposition)")
        list(APPEND options -O2 -w -fvisibility=hidden)
        set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "${options}"
            POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF
            EXPORT_COMPILE_COMMANDS OFF)
    else()
        add_library(${target} INTERFACE IMPORTED GLOBAL)
    endif()
    target_include_directories(${target} SYSTEM INTERFACE "${folder}/${arg_HEADERS}")
    set_target_properties(${target} PROPERTIES
        CHUHE_SOURCE "${folder}" CHUHE_LICENCE "${arg_LICENCE}")
    set_property(GLOBAL APPEND PROPERTY CHUHE_FETCHED ${name})
endfunction()

if(CHUHE_SYSTEM_LIBRARIES)
    include("${CMAKE_CURRENT_LIST_DIR}/SystemLibraries.cmake")
endif()

chuhe_third_party(uchardet SYSTEM system_uchardet
    HEADERS src SOURCES src/*.cpp src/LangModels/*.cpp LICENCE COPYING
    FROM URL https://www.freedesktop.org/software/uchardet/releases/uchardet-0.0.8.tar.xz
    URL_HASH SHA256=e97a60cfc00a1c147a674b097bb1422abd9fa78a2d9ce3f3fdcc2e78a34ac5f0)
chuhe_third_party(zlib SYSTEM ZLIB::ZLIB
    HEADERS . SOURCES *32.c *compr*.c deflate.c inf*.c trees.c zutil.c LICENCE LICENSE
    FROM GIT_REPOSITORY https://github.com/madler/zlib.git
    GIT_TAG 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf) # 1.3.1
chuhe_third_party(pugixml SYSTEM pugixml::pugixml
    HEADERS src SOURCES src/pugixml.cpp LICENCE LICENSE.md
    FROM GIT_REPOSITORY https://github.com/zeux/pugixml.git
    GIT_TAG db78afc2b7d8f043b4bc6b185635d949ea2ed2a8) # 1.14
chuhe_third_party(zstd SYSTEM system_zstd
    HEADERS lib SOURCES lib/common/*.c lib/*compress/*.c LICENCE LICENSE
    FROM URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    URL_HASH SHA256=eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
# SQLite is in the public domain.
if(EMSCRIPTEN)
    add_library(chuhe_sqlite INTERFACE)
else()
    chuhe_third_party(sqlite SYSTEM SQLite::SQLite3 HEADERS . SOURCES sqlite3.c
        FROM URL https://www.sqlite.org/2024/sqlite-amalgamation-3460100.zip
        URL_HASH SHA256=77823cb110929c2bcb0f5d48e4833b5c59a8a6e40cdea3936b99e199dbbe5784)
endif()
if(CHUHE_TOOLS OR CHUHE_RELEASE)
    chuhe_third_party(httplib SYSTEM httplib::httplib HEADERS . LICENCE LICENSE
        FROM GIT_REPOSITORY https://github.com/yhirose/cpp-httplib.git
        GIT_TAG 5814e121dfb5049f72a5c3956c3c8961b40da78b) # 0.18.7
endif()
set_property(TARGET chuhe_zstd APPEND PROPERTY COMPILE_DEFINITIONS ZSTD_DISABLE_ASM)
set_property(TARGET chuhe_sqlite APPEND PROPERTY COMPILE_DEFINITIONS SQLITE_OMIT_LOAD_EXTENSION)

# utfcpp is headers alone, so the host's copy serves any build.
find_path(CHUHE_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp PATHS /usr/include
          NO_CMAKE_FIND_ROOT_PATH)
if(CHUHE_UTFCPP_INCLUDE_DIR AND NOT FETCHCONTENT_SOURCE_DIR_UTFCPP)
    add_library(chuhe_utfcpp INTERFACE IMPORTED)
    target_include_directories(chuhe_utfcpp INTERFACE "${CHUHE_UTFCPP_INCLUDE_DIR}")
else()
    chuhe_third_party(utfcpp SYSTEM none HEADERS source LICENCE LICENSE
        FROM GIT_REPOSITORY https://github.com/nemtrif/utfcpp.git
        GIT_TAG 819011bb01628fe1aa2f1da9f2c842a48fd5680b) # 4.1.1
endif()
