raypool_library(denoise PUBLIC raypool_gpu)
foreach(kernel survey feed convolve collect)
    raypool_embed_kernel(raypool_denoise ${PROJECT_SOURCE_DIR}/shaders/denoise/${kernel}.comp)
endforeach()
