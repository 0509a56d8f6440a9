descry_test(auth auth)
