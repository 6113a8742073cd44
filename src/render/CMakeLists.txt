raypool_library(render PUBLIC raypool_gpu raypool_pool raypool_pack)
raypool_embed_pool_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/kernels/trace_paths.comp)
raypool_embed_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/kernels/accumulate.comp)
