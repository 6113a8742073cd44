# The examples are compiled here for the warnings and the linters, and by the tests on their own.
add_library(raypool_clients OBJECT
    ${PROJECT_SOURCE_DIR}/examples/first_picture/main.cpp
    ${PROJECT_SOURCE_DIR}/examples/moving_object/main.cpp
    ../promise/0.1/client.cpp ../promise/0.2/client.cpp)
target_link_libraries(raypool_clients PRIVATE raypool::raypool)
raypool_compile_options(raypool_clients)
target_compile_options(raypool_clients PRIVATE -O0)
set_target_properties(raypool_clients PROPERTIES UNITY_BUILD OFF)
add_dependencies(raypool_clients raypool_headless)  # for the bundle

set(scripts completion subproject)
if(RAYPOOL_INSTALL)
    list(APPEND scripts prefix deb bundle)
endif()
if(RAYPOOL_PYTHON)
    list(APPEND scripts pip)
    get_target_property(python raypool_python PYTHON)
endif()
foreach(script IN LISTS scripts)
    add_test(NAME install_${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}-test)
    set_property(TEST install_${script} PROPERTY ENVIRONMENT
        RAYPOOL_BUILD_DIR=${PROJECT_BINARY_DIR} RAYPOOL_VERSION=${PROJECT_VERSION}
        CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
        CMAKE_GENERATOR=${CMAKE_GENERATOR} PYTHON=${python})
endforeach()

if(RAYPOOL_INSTALL)
    add_test(NAME install_denoiser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/denoiser-test CONFIGURATIONS All)
    set_property(TEST install_denoiser PROPERTY ENVIRONMENT RAYPOOL_BUILD_DIR=${PROJECT_BINARY_DIR})
endif()
