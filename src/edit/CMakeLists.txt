minirt_module(edit PUBLIC minirt_scene PRIVATE fmt::fmt)
