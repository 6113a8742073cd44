raypool_test(image raypool_image OpenEXR::OpenEXR PkgConfig::stb PkgConfig::tiff)
