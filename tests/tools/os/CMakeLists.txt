chuhe_tests(os LINK chuhe_os)
