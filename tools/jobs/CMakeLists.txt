chuhe_library(jobs COLD LINK chuhe_os)
