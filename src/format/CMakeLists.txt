find_package(Iconv REQUIRED)
minirt_module(format PUBLIC minirt_scene PRIVATE minirt_image minirt_platform fmt::fmt Iconv::Iconv TBB::tbb)
add_dependencies(minirt_format minirt-import)
