add_library(cuda_stand_in SHARED cuda/stand_in.cpp)
raypool_compile_options(cuda_stand_in)
set_target_properties(cuda_stand_in PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 CXX_VISIBILITY_PRESET default)

# `pytest -m gpu` runs the tests that these leave out.
set(pytest ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    $<TARGET_PROPERTY:raypool_python,PYTHON> -m pytest ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME python COMMAND ${pytest})
add_test(NAME python-denoiser COMMAND ${pytest} -m denoiser CONFIGURATIONS All)
