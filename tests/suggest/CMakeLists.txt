descry_test(suggest suggest fixture)
