# The target js makes the npm package's files in npm/, and the static page in CHUHE_PAGE_FOLDER.
# The target npm adds the types, and packs them.

# The network is a file of its own, and WebAssembly can open no book and write no tablebase.
get_target_property(zstd_compressor chuhe_zstd SOURCES)
list(FILTER zstd_compressor INCLUDE REGEX "/lib/compress/")
set_source_files_properties(../../eval/built_in_network.cpp ../../records/books/sqlite_books.cpp
    ${zstd_compressor} TARGET_DIRECTORY chuhe_eval chuhe_books PROPERTIES HEADER_FILE_ONLY ON)

# Or fmt brings in the C++ library's locales, which are a fifth of the rules.
target_compile_definitions(chuhe_fmt INTERFACE FMT_STATIC_THOUSANDS_SEPARATOR=',')

chuhe_program(rules SOURCES rules.cpp LINK chuhe_records)
chuhe_program(services COLD SOURCES services.cpp LINK chuhe_web)
# A name that ends in .wasm asks for no JavaScript of Emscripten's. Above -O1 the link would run
# binaryen, of which conda-forge's is too old.
set(link_options -O1 -fwasm-exceptions --no-entry -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=8MB -Wl,--strip-all,--compress-relocations)
set_target_properties(rules services PROPERTIES SUFFIX .wasm LINK_OPTIONS "${link_options}")

configure_file(package.json.in package.json @ONLY)
include(../../cmake/Licences.cmake)
add_custom_target(js DEPENDS rules services VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-Dsource=${PROJECT_SOURCE_DIR}" "-Dbuild=${PROJECT_BINARY_DIR}"
        "-Dpage=${CHUHE_PAGE_FOLDER}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Assemble.cmake")

add_custom_target(npm DEPENDS js VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/web"
    COMMAND npm ci --ignore-scripts --no-audit --no-fund --silent
    COMMAND npx tsc -p ../bindings/js --noEmit false --emitDeclarationOnly
        --outDir "${PROJECT_BINARY_DIR}/types"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_BINARY_DIR}/types/bindings/js/chuhe"
        "${PROJECT_BINARY_DIR}/npm"
    COMMAND npm pack --silent "${PROJECT_BINARY_DIR}/npm" --pack-destination "${PROJECT_BINARY_DIR}")
