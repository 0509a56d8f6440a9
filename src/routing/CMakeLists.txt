descry_library(routing PUBLIC base http service)
