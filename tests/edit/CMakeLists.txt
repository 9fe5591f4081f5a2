minirt_tests(edit minirt_edit minirt_format)
