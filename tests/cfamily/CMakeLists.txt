descry_test(cfamily cfamily)
descry_fuzzer(definitions cfamily)
