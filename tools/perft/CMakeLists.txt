chuhe_library(perft LINK chuhe_boards chuhe_clients chuhe_jobs chuhe_records)
