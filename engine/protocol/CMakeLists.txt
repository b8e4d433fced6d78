chuhe_library(protocol COLD LINK chuhe_engine)
