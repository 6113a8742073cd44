raypool_library(api
    PUBLIC raypool_scene raypool_image
    PRIVATE raypool_import raypool_gpu raypool_pack raypool_render raypool_reference raypool_bvh
        tomlplusplus::tomlplusplus PkgConfig::utf8proc)
target_compile_features(raypool_api PUBLIC cxx_std_20)
raypool_embed_kernel(raypool_api ${PROJECT_SOURCE_DIR}/shaders/kernels/display.comp)
raypool_embed_kernel(raypool_api ${PROJECT_SOURCE_DIR}/shaders/kernels/gather.comp)
