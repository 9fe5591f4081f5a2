minirt_tests(render minirt_render minirt_format fmt::fmt TBB::tbb)
