chuhe_library(clients COLD LINK chuhe_engine chuhe_os)
