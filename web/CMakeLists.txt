chuhe_library(web COLD LINK chuhe_review nlohmann_json::nlohmann_json)

# The library's search takes a traditional character for its simplified form, by OpenCC's table.
set(simplified "${CMAKE_CURRENT_BINARY_DIR}/simplified.txt")
find_program(CHUHE_OPENCC_DICT opencc_dict)
find_file(CHUHE_OPENCC_TABLE TSCharacters.ocd2 HINTS "${CHUHE_OPENCC_DICT}/../.."
          PATH_SUFFIXES share/opencc NO_CMAKE_FIND_ROOT_PATH)
if(CHUHE_OPENCC_DICT AND CHUHE_OPENCC_TABLE)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
        "${CHUHE_OPENCC_DICT}" -f ocd2 -i "${CHUHE_OPENCC_TABLE}" -t text -o "${simplified}")
else()
    message(WARNING "Without OpenCC, the page's search tells simplified from traditional characters.")
    file(WRITE "${simplified}" "")
endif()

# Each file of the page becomes a raw string in page_files.inc, which routes.cpp includes. The
# static page has them beside it instead.
file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
if(EMSCRIPTEN)
    unset(page_files)
    unset(simplified)
endif()
foreach(path IN LISTS page_files simplified)
    cmake_path(GET path FILENAME name)
    file(READ "${path}" text)
    string(APPEND entries "{\"/${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(chuhe_web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
