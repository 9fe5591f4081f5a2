pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
minirt_tests(image minirt_image PkgConfig::turbojpeg)
