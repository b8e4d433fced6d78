chuhe_tests(launcher LINK chuhe_launcher)
