descry_test(store store)
descry_fuzzer(segment store)
