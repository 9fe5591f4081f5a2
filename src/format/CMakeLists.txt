pkg_check_modules(tinyobjloader REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)
minirt_module(format PUBLIC minirt_scene PRIVATE minirt_image fmt::fmt TBB::tbb PkgConfig::tinyobjloader)
