chuhe_library(clients COLD LINK chuhe_protocol chuhe_records chuhe_os)
