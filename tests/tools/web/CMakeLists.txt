# The tests in browser/ need Chromium and Node; .ci/web runs them.
chuhe_tests(web LINK chuhe_web)
