descry_test(lang lang config)
descry_fuzzer(lexer lang)
