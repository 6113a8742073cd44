raypool_library(api
    PUBLIC raypool_scene raypool_image
    PRIVATE raypool_import raypool_gpu raypool_render raypool_reference)
