raypool_test(core raypool_core)
