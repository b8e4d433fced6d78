chuhe_library(play COLD LINK chuhe_engine)
