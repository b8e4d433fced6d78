chuhe_library(tablebase HOT LINK chuhe_search chuhe_jobs)
