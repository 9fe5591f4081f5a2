# Calls the kernels' pure functions directly, one lane wide.
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)
minirt_tests(sampling minirt_render minirt_format fmt::fmt TBB::tbb PkgConfig::Highway)
target_sources(test_sampling PRIVATE ${PROJECT_SOURCE_DIR}/src/render/kernel/material/albedo_tables.cpp)
target_compile_definitions(test_sampling PRIVATE HWY_BASELINE_TARGETS=HWY_SCALAR HWY_COMPILE_ONLY_SCALAR)
