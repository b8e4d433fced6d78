chuhe_library(review COLD LINK chuhe_records chuhe_books chuhe_plot)
