raypool_test(amd raypool_gpu)

# Every kernel of the library, so that a new one is tested without being listed.
get_property(kernels GLOBAL PROPERTY RAYPOOL_KERNELS)
list(FILTER kernels INCLUDE REGEX "/src/[a-z_]+/spirv/[^/]+$")
list(JOIN kernels "\n" kernels)
file(GENERATE OUTPUT kernels.txt CONTENT "${kernels}\n")
target_compile_definitions(test_amd PRIVATE
    RAYPOOL_KERNEL_LIST="${CMAKE_CURRENT_BINARY_DIR}/kernels.txt")
add_dependencies(test_amd raypool_api)

# RADV reads its family as it starts, so each needs a process. The program's default is RDNA 2.
add_test(NAME amd_rdna3 COMMAND test_amd)
set_tests_properties(amd_rdna3 PROPERTIES ENVIRONMENT RADV_FORCE_FAMILY=gfx1100)
