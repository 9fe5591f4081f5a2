minirt_module(format PUBLIC minirt_scene PRIVATE minirt_image fmt::fmt TBB::tbb)
add_dependencies(minirt_format minirt-import)
