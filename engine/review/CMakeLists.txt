chuhe_library(review COLD LINK chuhe_records chuhe_plot)
