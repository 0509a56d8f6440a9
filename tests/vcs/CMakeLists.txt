add_subdirectory(working_copy EXCLUDE_FROM_ALL)
descry_test(vcs vcs working_copy)
