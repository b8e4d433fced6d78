chuhe_library(cli COLD LINK chuhe_review chuhe_jobs nlohmann_json::nlohmann_json CLI11::CLI11)

chuhe_library(commands COLD FOLDER commands
              LINK chuhe_cli chuhe_protocol chuhe_boards chuhe_match chuhe_perft chuhe_tablebase
                   chuhe_serve)

chuhe_program(chuhe COLD SOURCES main.cpp LINK chuhe_commands)
