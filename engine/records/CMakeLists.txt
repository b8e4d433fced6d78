chuhe_library(records FOLDER . dhtmlxq pgn positions xqf LINK chuhe_encoding chuhe_notation)
