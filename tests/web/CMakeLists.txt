descry_test(web web fixture)
