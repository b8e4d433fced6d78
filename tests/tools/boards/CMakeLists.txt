chuhe_tests(boards LINK chuhe_boards chuhe_perft)
