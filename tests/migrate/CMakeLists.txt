descry_test(migrate migrate auth config)
