if(TARGET chuhe_launcher)
    chuhe_tests(launcher LINK chuhe_launcher)
endif()
