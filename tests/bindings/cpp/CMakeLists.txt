chuhe_tests(library LINK chuhe::chuhe)
