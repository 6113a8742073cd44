# The sanitizers replace malloc, and must be the first library loaded.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    return()
endif()

add_library(fault_layer SHARED layer/entry.cpp layer/failures.cpp layer/ledger.cpp
    layer/reports.cpp)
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

# Disguised as a GPU, Mesa 26's lavapipe gets ray queries by default, so that tests which know
# nothing of them run on them. CI takes a few; docs/driver-traversal.md says how to run all.
set(as_gpu "VK_DRIVER_FILES=${RAYPOOL_MESA_26};DISGUISE=type=2"
    "VK_ADD_LAYER_PATH=${CMAKE_CURRENT_BINARY_DIR}/layers;VK_INSTANCE_LAYERS=VK_LAYER_RAYPOOL_faults")
add_test(NAME laws_queries_mesa_26 CONFIGURATIONS All
    COMMAND test_laws --gtest_filter=*OfFacesInOnePlace*/auto)
add_test(NAME edits_queries_mesa_26 CONFIGURATIONS All
    COMMAND test_api --gtest_filter=Edits.GiveTheBytes*)
add_test(NAME auto_queries_mesa_26 CONFIGURATIONS All
    COMMAND test_driver --gtest_filter=AnyDevice.AutoTakes*)
set_tests_properties(laws_queries_mesa_26 edits_queries_mesa_26 auto_queries_mesa_26
    PROPERTIES ENVIRONMENT "${as_gpu}")
