raypool_library(pool PUBLIC raypool_gpu)
raypool_embed_pool_kernel(raypool_pool ${PROJECT_SOURCE_DIR}/shaders/pool/probe.comp)
