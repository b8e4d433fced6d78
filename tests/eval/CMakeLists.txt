chuhe_tests(eval LINK chuhe_eval)
