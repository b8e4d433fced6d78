chuhe_library(web COLD LINK chuhe_review nlohmann_json::nlohmann_json)

# Each file of the page becomes a raw string in page_files.inc, which routes.cpp includes.
file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(path IN LISTS page_files)
    cmake_path(GET path FILENAME name)
    file(READ "${path}" text)
    string(APPEND entries "{\"/${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(chuhe_web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
