descry_test(query fixture)
# The naive evaluator reads whole corpora hundreds of times.
set_source_files_properties(naive.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
