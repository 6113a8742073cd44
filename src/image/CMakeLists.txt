raypool_library(image PUBLIC raypool_core PRIVATE OpenEXR::OpenEXR OpenEXR::OpenEXRCore
    PkgConfig::spng PkgConfig::stb PkgConfig::webp PkgConfig::deflate PkgConfig::tiff)
