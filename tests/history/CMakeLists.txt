descry_test(history history indexer syntax working_copy)
