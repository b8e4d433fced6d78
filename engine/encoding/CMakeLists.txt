chuhe_library(encoding LINK chuhe_notation Iconv::Iconv)
