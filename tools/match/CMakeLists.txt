chuhe_library(match LINK chuhe_records chuhe_os)
