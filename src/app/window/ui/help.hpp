#pragma once

namespace minirt {

/// Draws the command table, with the keys as the user's keyboard labels them.
void draw_help();

}  // namespace minirt
