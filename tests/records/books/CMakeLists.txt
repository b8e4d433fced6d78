chuhe_tests(book LINK chuhe_protocol chuhe_review)
