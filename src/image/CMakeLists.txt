pkg_check_modules(codecs REQUIRED IMPORTED_TARGET sdl2 libpng libisal libjpeg libexif OpenEXR)
minirt_module(image PUBLIC glm::glm PRIVATE minirt_platform PkgConfig::codecs fmt::fmt TBB::tbb)
