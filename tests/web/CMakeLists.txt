descry_test(web web indexer service)
