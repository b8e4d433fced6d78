chuhe_library(cli COLD LINK chuhe_review chuhe_jobs nlohmann_json::nlohmann_json CLI11::CLI11)

chuhe_library(commands COLD FOLDER commands
              LINK chuhe_cli chuhe_protocol chuhe_boards chuhe_match chuhe_perft chuhe_tablebase)
if(TARGET chuhe_serve)
    target_link_libraries(chuhe_commands PUBLIC chuhe_serve)
else()
    chuhe_leave_out("`serve`" cpp-httplib)
    target_compile_definitions(chuhe_commands PRIVATE CHUHE_WITHOUT_SERVER="${left_out}")
endif()

chuhe_program(chuhe COLD SOURCES main.cpp LINK chuhe_commands)
