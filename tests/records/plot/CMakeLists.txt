chuhe_tests(plot LINK chuhe_plot)
