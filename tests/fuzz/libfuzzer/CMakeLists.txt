add_executable(raypool_fuzzer main.cpp)
target_link_libraries(raypool_fuzzer PRIVATE raypool_fuzz_targets)
target_link_options(raypool_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(raypool_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
raypool_compile_options(raypool_fuzzer)

# The `address` preset only shows that the fuzzer builds.
if(RAYPOOL_HOT_TARGETS)
    return()
endif()

# Only these folders' own branches steer the search.
foreach(folder import scene jobs)
    target_compile_options(raypool_${folder} PRIVATE -fsanitize=fuzzer-no-link
        -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unguided.txt)
endforeach()
