chuhe_library(book LINK chuhe_bitboard chuhe_fmt)

if(SQLite3_FOUND)
    target_link_libraries(chuhe_book PUBLIC SQLite::SQLite3)
else()
    chuhe_leave_out("OBK, PFBook and XQB books" SQLite)
    target_compile_definitions(chuhe_book PUBLIC CHUHE_WITHOUT_SQLITE="${left_out}")
endif()
