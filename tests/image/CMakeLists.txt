minirt_tests(image minirt_image fmt::fmt)
