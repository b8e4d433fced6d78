chuhe_library(records FOLDER . ccbridge dhtmlxq pgn positions xqf
              LINK chuhe_encoding chuhe_notation chuhe_plot chuhe_zlib chuhe_pugixml)
