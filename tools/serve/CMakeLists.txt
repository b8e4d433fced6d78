chuhe_library(serve COLD LINK chuhe_web chuhe_jobs chuhe_httplib)
