raypool_library(render PUBLIC raypool_gpu raypool_pool raypool_device_bvh raypool_pack raypool_denoise)

set(kernels ${PROJECT_SOURCE_DIR}/shaders/kernels)
raypool_embed_traced_kernel(raypool_render ${kernels}/trace_paths.comp)
raypool_embed_pool_kernel(raypool_render ${kernels}/intersect_rays.comp)
raypool_embed_kernel(raypool_render ${kernels}/intersect_rays.comp NAME intersect_rays_texels
    DEFINES TEXEL_LOADS)
foreach(kernel trace_paths intersect_rays)
    raypool_embed_kernel(raypool_render ${kernels}/${kernel}.comp NAME ${kernel}_timed
        DEFINES PHASE_CLOCK)
endforeach()
foreach(kernel generate_rays shade_hits plan_wave learn accumulate meter resolve deviation select_pixels)
    raypool_embed_kernel(raypool_render ${kernels}/${kernel}.comp)
endforeach()
foreach(kernel deform refit)
    raypool_embed_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/build/${kernel}.comp)
endforeach()

set(driver ${kernels}/driver)
foreach(stage query_rays.comp sort_rays.comp rays.rgen miss.rmiss closest.rchit judge.rahit)
    raypool_embed_kernel(raypool_render ${driver}/${stage})
endforeach()
raypool_embed_kernel(raypool_render ${driver}/closest.rchit NAME closest_searching DEFINES SEARCHES)
