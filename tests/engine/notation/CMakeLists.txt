chuhe_tests(notation LINK chuhe_notation)
