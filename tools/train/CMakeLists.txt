chuhe_library(train HOT LINK chuhe_match chuhe_plot)
chuhe_program(chuhe-train COLD SOURCES main.cpp LINK chuhe_train chuhe_cli)
