raypool_test(image raypool_image OpenEXR::OpenEXR PkgConfig::spng PkgConfig::stb PkgConfig::tiff)
