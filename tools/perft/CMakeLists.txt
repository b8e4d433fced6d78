chuhe_library(perft LINK chuhe_boards chuhe_match chuhe_records chuhe_os)
