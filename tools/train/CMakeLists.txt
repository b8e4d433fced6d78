chuhe_library(train LINK chuhe_jobs chuhe_play chuhe_plot)
chuhe_program(chuhe-train SOURCES main.cpp LINK chuhe_train chuhe_cli)
