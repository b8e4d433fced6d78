chuhe_library(books LINK chuhe_engine)

if(SQLite3_FOUND)
    target_link_libraries(chuhe_books PUBLIC SQLite::SQLite3)
else()
    chuhe_leave_out("OBK, PFBook and XQB books" SQLite)
    target_compile_definitions(chuhe_books PUBLIC CHUHE_WITHOUT_SQLITE="${left_out}")
endif()
