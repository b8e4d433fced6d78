chuhe_library(books LINK chuhe_engine chuhe_sqlite)
