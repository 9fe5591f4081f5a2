minirt_module(scene PUBLIC glm::glm)
