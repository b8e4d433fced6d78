chuhe_tests(engine LINK chuhe_engine)
