add_subdirectory(targets)
raypool_test(fuzz raypool_fuzz_targets)

if(RAYPOOL_FUZZERS)
    add_subdirectory(libfuzzer)
endif()
