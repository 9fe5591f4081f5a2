minirt_module(scene PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)
