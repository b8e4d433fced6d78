chuhe_program(puppet COLD SOURCES puppet.cpp LINK chuhe_os)
