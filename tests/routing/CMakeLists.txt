descry_test(routing routing)
