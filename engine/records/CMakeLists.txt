find_package(Iconv REQUIRED)
chuhe_library(records LINK chuhe_notation Iconv::Iconv)
