chuhe_library(notation LINK chuhe_engine)
