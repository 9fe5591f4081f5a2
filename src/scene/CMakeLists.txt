minirt_module(scene PUBLIC minirt_image glm::glm PRIVATE fmt::fmt TBB::tbb)
