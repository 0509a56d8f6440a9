descry_test(history history indexer suggest syntax working_copy)
