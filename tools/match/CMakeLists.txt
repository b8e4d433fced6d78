chuhe_library(match LINK chuhe_engine chuhe_os)
