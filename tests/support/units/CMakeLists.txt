chuhe_tests(support LINK chuhe_support)
