chuhe_library(cli COLD LINK chuhe_review chuhe_jobs nlohmann_json::nlohmann_json CLI11::CLI11)

set(parts chuhe_cli chuhe_protocol chuhe_boards chuhe_match chuhe_perft)
if(WIN32)
    chuhe_library(commands COLD FOLDER commands EXCLUDE "/serve\\.cpp$" LINK ${parts})
else()
    chuhe_library(commands COLD FOLDER commands LINK ${parts} chuhe_web)
endif()

chuhe_program(chuhe SOURCES main.cpp LINK chuhe_commands)
target_compile_definitions(chuhe PRIVATE CHUHE_SERVE=$<NOT:$<PLATFORM_ID:Windows>>)
