chuhe_tests(search LINK chuhe_engine)
