# The tests in browser/ need Chromium and Node; .ci/web runs them.
if(TARGET chuhe_web)
    chuhe_tests(web LINK chuhe_tablebase chuhe_web)
endif()
