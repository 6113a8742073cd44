raypool_test(cli raypool_image nlohmann_json::nlohmann_json)
target_compile_definitions(test_cli PRIVATE
    RAYPOOL_PROGRAM="$<TARGET_FILE:raypool>" RAYPOOL_ASSETS="${PROJECT_SOURCE_DIR}/assets"
    RAYPOOL_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_dependencies(test_cli raypool)

# Tests of the configuration All need more than the build does. `tools/test --all` runs them.
set_tests_properties(cli PROPERTIES ENVIRONMENT GTEST_FILTER=-Denoiser.*)
add_test(NAME denoiser COMMAND test_cli --gtest_filter=Denoiser.* CONFIGURATIONS All)

set(scripts ${CMAKE_CURRENT_SOURCE_DIR})
set(with_slurm ${PROJECT_SOURCE_DIR}/tools/with-slurm)
add_test(NAME pages COMMAND ${scripts}/run-pages $<TARGET_FILE:raypool>
    tutorial backdrops compositing batch labels long-renders)
add_test(NAME denoiser-page COMMAND ${scripts}/run-pages $<TARGET_FILE:raypool> denoising
    CONFIGURATIONS All)
add_test(NAME cluster-page COMMAND ${with_slurm} ${scripts}/run-pages $<TARGET_FILE:raypool> clusters
    CONFIGURATIONS All)
add_test(NAME slurm-requeue COMMAND ${with_slurm} ${scripts}/requeue-test $<TARGET_FILE:raypool>
    CONFIGURATIONS All)
set_tests_properties(cluster-page slurm-requeue PROPERTIES TIMEOUT 300)
