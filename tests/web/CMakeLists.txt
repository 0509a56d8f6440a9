descry_test(web web exact fixture)
