chuhe_tests(encoding LINK chuhe_records)
