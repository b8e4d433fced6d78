chuhe_tests(jobs LINK chuhe_jobs)
