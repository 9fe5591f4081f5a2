minirt_tests(format minirt_format minirt_image fmt::fmt TBB::tbb)
