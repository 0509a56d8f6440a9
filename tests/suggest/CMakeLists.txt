descry_test(suggest suggest indexer)
