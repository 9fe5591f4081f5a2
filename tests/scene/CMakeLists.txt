minirt_tests(scene minirt_scene)
