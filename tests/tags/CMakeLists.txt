descry_test(tags tags)
