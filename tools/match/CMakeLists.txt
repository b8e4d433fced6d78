chuhe_library(match COLD LINK chuhe_play chuhe_records chuhe_books chuhe_clients chuhe_jobs)
