chuhe_library(clients COLD LINK chuhe_encoding chuhe_engine chuhe_os)
