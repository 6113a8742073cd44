raypool_library(image PUBLIC raypool_core PRIVATE OpenEXR::OpenEXR PkgConfig::stb PkgConfig::webp ${CMAKE_DL_LIBS})
