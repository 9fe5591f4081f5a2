pkg_check_modules(OpenEXR REQUIRED IMPORTED_TARGET OpenEXR)
minirt_tests(image minirt_image fmt::fmt PkgConfig::OpenEXR)
