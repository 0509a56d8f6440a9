descry_test(syntax syntax)
descry_fuzzer(parser syntax)
