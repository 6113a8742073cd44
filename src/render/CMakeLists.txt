raypool_library(render PUBLIC raypool_gpu raypool_pool raypool_device_bvh raypool_pack)

set(kernels ${PROJECT_SOURCE_DIR}/shaders/kernels)
raypool_embed_traced_kernel(raypool_render ${kernels}/trace_paths.comp)
raypool_embed_pool_kernel(raypool_render ${kernels}/trace_rays.comp)
foreach(kernel trace_paths trace_rays)
    raypool_embed_kernel(raypool_render ${kernels}/${kernel}.comp NAME ${kernel}_timed
        DEFINES PHASE_CLOCK)
endforeach()
foreach(kernel shade_hits plan_wave accumulate meter resolve deviation select_pixels)
    raypool_embed_kernel(raypool_render ${kernels}/${kernel}.comp)
endforeach()

set(driver ${kernels}/driver)
foreach(stage paths.rgen miss.rmiss closest.rchit judge.rahit)
    raypool_embed_kernel(raypool_render ${driver}/${stage})
endforeach()
raypool_embed_kernel(raypool_render ${driver}/miss.rmiss NAME miss_searching DEFINES SEARCHES)
raypool_embed_kernel(raypool_render ${driver}/closest.rchit NAME closest_searching DEFINES SEARCHES)
