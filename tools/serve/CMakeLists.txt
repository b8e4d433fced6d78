chuhe_library(serve COLD LINK chuhe_web chuhe_os chuhe_httplib)
