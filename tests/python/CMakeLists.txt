# `pytest -m gpu` runs the tests that these leave out.
set(pytest ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    $<TARGET_PROPERTY:raypool_python,PYTHON> -m pytest ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME python COMMAND ${pytest})
add_test(NAME python-denoiser COMMAND ${pytest} -m denoiser CONFIGURATIONS All)
