raypool_library(image PUBLIC raypool_core PRIVATE OpenEXR::OpenEXR PkgConfig::stb PkgConfig::webp
    PkgConfig::deflate)
