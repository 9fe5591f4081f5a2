minirt_module(edit PUBLIC minirt_scene PRIVATE fmt::fmt)
minirt_optimise_lightly(minirt_edit)
