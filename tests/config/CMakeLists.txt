descry_test(config config)
