# The sanitizers replace malloc, and must be the first library loaded.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    return()
endif()

add_library(fault_layer SHARED layer/entry.cpp layer/failures.cpp layer/ledger.cpp)
add_library(fault_preload MODULE preload/host.cpp)
foreach(target fault_layer fault_preload)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    raypool_compile_options(${target})
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
endforeach()
target_link_libraries(fault_preload PRIVATE ${CMAKE_DL_LIBS})
file(GENERATE OUTPUT layers/layer.json INPUT layer/layer.json)

raypool_test(faults raypool_api fault_layer OpenEXR::OpenEXR)
target_sources(test_faults PRIVATE ${PROJECT_SOURCE_DIR}/tests/cli/program.cpp)
target_compile_definitions(test_faults PRIVATE
    RAYPOOL_PROGRAM="$<TARGET_FILE:raypool>"
    RAYPOOL_FIXTURES="${PROJECT_SOURCE_DIR}/tests/cli/fixtures"
    RAYPOOL_LAYERS="${CMAKE_CURRENT_BINARY_DIR}/layers"
    RAYPOOL_PRELOAD="$<TARGET_FILE:fault_preload>")
add_dependencies(test_faults raypool fault_preload)
