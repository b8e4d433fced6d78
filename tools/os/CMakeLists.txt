chuhe_library(os LINK chuhe_bitboard fmt::fmt Threads::Threads)
