descry_library(mirrors PUBLIC base config store PRIVATE http vcs)
