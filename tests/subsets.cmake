# The parts of the suite that `tools/test --quick` and `tools/sanitize` run. A pattern that matches
# no test is an error, so a test cannot drop out of these by being renamed.

# raypool_subset(SUBSET FOLDER patterns...) is the test SUBSET_FOLDER of the configuration SUBSET.
# As in GoogleTest, the patterns from a minus sign on leave tests out.
function(raypool_subset subset folder)
    list(JOIN ARGN : filter)
    string(REPLACE ":-" "-" filter "${filter}")
    add_test(NAME ${subset}_${folder} CONFIGURATIONS ${subset}
        COMMAND test_${folder} --gtest_filter=${filter})
endfunction()

# Every test program, and all of it unless it is listed here. Most of the time goes to lavapipe,
# which compiles kernels for each new kind of picture, so these tests use few kinds.
set(quick_amd Radeon.EveryOther*)
set(quick_api Scene.* Environment.* Renderer.*)
set(quick_cli Program.* -*Profiles* *ReportsOnADevice* *Benches* *ShardsAndKilled* *ANoiseLevel*)
set(quick_denoise -Shaders.*)
set(quick_device_bvh AnyLanes.* AutomaticBvh.*)
set(quick_driver AnyDevice.*)
set(quick_faults Faults.ALostDevice* Faults.AFullDiskLeaves* */HostFaults.Render/*)
set(quick_laws *GlowingRoom* *NoRayLeaves* *CamerasProjectAs*)
set(quick_pool AnyLanes.* Pacer.* ModelCheck.NoInterleaving* Trace.*)
set(quick_reference -LobeAlbedo.* Bsdf.Dividing*)
set(quick_render Interop.* AsyncReadback.* Traversal.* Wavefront.Traces*)
set(quick_viewer -Viewing.*)
set(quick_window Viewer.Refuses* Program.*)
get_property(programs GLOBAL PROPERTY RAYPOOL_TARGETS)
list(FILTER programs INCLUDE REGEX "^test_")
list(TRANSFORM programs REPLACE "^test_" "")
foreach(folder IN LISTS programs)
    if(NOT quick_${folder})
        set(quick_${folder} *)
    endif()
    raypool_subset(quick ${folder} ${quick_${folder}})
    if(folder MATCHES "^(cli|faults|laws|render)$")  # the longest start first
        set_tests_properties(quick_${folder} PROPERTIES COST 100)
    endif()
endforeach()

# For AddressSanitizer and UndefinedBehaviorSanitizer: the code that reads files.
foreach(folder core image scene import bvh pack jobs fuzz)
    raypool_subset(address ${folder} *)
    list(APPEND address_programs test_${folder})
endforeach()
add_custom_target(raypool_address_tests)
add_dependencies(raypool_address_tests ${address_programs})

# For ThreadSanitizer: the tests that reach each thread and parallel loop of the product.
add_custom_target(raypool_thread_tests)
function(raypool_thread_subset folder)
    raypool_subset(thread ${folder} ${ARGN})
    add_dependencies(raypool_thread_tests test_${folder})
endfunction()
raypool_thread_subset(threads *)
raypool_thread_subset(import -*DeeperThanTheStack)
raypool_thread_subset(bvh Structure.IsTheSameOn* SpatialSplits.* Reinsertion.*)
raypool_thread_subset(reference LazyAccelerator.ProposesTheSame*)
raypool_thread_subset(api Renderer.*)
raypool_thread_subset(jobs Jobs.*)
raypool_thread_subset(viewer Viewing.CoarseFrames* Viewing.ADoubleClick* Viewing.AChangedFile*
    Viewing.SavesReplace*)
if(RAYPOOL_VIEWER)
    raypool_thread_subset(window Viewer.SurvivesResizes*)
endif()
