chuhe_tests(train LINK chuhe_train)
