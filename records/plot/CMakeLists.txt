chuhe_library(plot COLD LINK chuhe_support chuhe_fmt)
