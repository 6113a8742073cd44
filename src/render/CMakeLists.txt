raypool_library(render PUBLIC raypool_gpu raypool_pool raypool_pack)
raypool_embed_traced_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/kernels/trace_paths.comp)
raypool_embed_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/kernels/accumulate.comp)
raypool_embed_kernel(raypool_render ${PROJECT_SOURCE_DIR}/shaders/kernels/meter.comp)
