chuhe_library(plot COLD LINK chuhe_fmt)
