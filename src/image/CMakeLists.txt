pkg_check_modules(codecs REQUIRED IMPORTED_TARGET SDL2_image libisal libturbojpeg)
minirt_module(image PRIVATE PkgConfig::codecs fmt::fmt)
