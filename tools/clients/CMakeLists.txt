chuhe_library(clients COLD LINK chuhe_engine chuhe_records chuhe_os)
