chuhe_library(protocol LINK chuhe_engine)
