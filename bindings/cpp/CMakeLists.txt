# chuhe::chuhe: the public interface, in one archive with the layers behind it. Its users see the
# headers in include/ and support/public/, and nothing else.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS include/chuhe/*.h)
add_library(chuhe_library STATIC ${sources})
add_library(chuhe::chuhe ALIAS chuhe_library)
set_target_properties(chuhe_library PROPERTIES OUTPUT_NAME chuhe EXPORT_NAME chuhe)
set(shared "${PROJECT_SOURCE_DIR}/support/public")
target_sources(chuhe_library PUBLIC FILE_SET HEADERS
    BASE_DIRS include "${shared}" FILES ${headers} "${shared}/chuhe/error.h")
target_compile_features(chuhe_library PUBLIC cxx_std_20)
target_compile_options(chuhe_library PRIVATE ${CHUHE_WARNINGS})
target_include_directories(chuhe_library PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(chuhe_library SYSTEM PRIVATE
    $<TARGET_PROPERTY:xsimd,INTERFACE_INCLUDE_DIRECTORIES>)

foreach(layer support bitboard eval search engine books notation encoding plot records)
    target_sources(chuhe_library PRIVATE $<TARGET_OBJECTS:chuhe_${layer}>)
    add_dependencies(chuhe_library chuhe_${layer})
endforeach()
target_link_libraries(chuhe_library PRIVATE Threads::Threads ${CHUHE_ICONV})
if(CHUHE_LINKS_FMT)
    target_link_libraries(chuhe_library PRIVATE fmt::fmt)
else()
    target_link_libraries(chuhe_library PRIVATE $<BUILD_INTERFACE:chuhe_fmt>)
endif()

# A library that was fetched goes into the archive. One of the system's is linked, and for an
# installed copy chuheConfig.cmake makes its target from its file name.
set(names zlib pugixml sqlite zstd uchardet)
set(files z pugixml sqlite3 zstd uchardet)
get_property(fetched GLOBAL PROPERTY CHUHE_FETCHED)
foreach(name file IN ZIP_LISTS names files)
    target_link_libraries(chuhe_library PRIVATE $<BUILD_INTERFACE:chuhe_${name}>)
    if(NOT name IN_LIST fetched)
        target_link_libraries(chuhe_library PRIVATE $<INSTALL_INTERFACE:chuhe::${file}>)
        set_property(TARGET chuhe_library APPEND PROPERTY CHUHE_LINKED_ONLY ${file})
    endif()
endforeach()
