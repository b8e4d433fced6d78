chuhe_library(records LINK chuhe_notation Iconv::Iconv)
