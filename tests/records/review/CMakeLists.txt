chuhe_tests(review LINK chuhe_review)
