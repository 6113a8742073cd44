raypool_library(device_bvh PUBLIC raypool_gpu raypool_pool)
foreach(kernel split order pair merge select reinsert cost cut encode)
    raypool_embed_kernel(raypool_device_bvh ${PROJECT_SOURCE_DIR}/shaders/build/${kernel}.comp)
endforeach()
