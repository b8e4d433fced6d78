chuhe_tests(engine LINK chuhe_engine)
chuhe_fuzzer(fen SOURCE fen_fuzzer.cpp SEEDS seeds/fen LINK chuhe_engine)
chuhe_fuzzer(moves SOURCE moves_fuzzer.cpp SEEDS seeds/moves LINK chuhe_engine)
