#pragma once

#include "app/window/workspace.hpp"
#include "minirt/edit/shared_fields.hpp"

// The widgets for values that are chosen rather than typed.

namespace minirt {

/// Stands for a value in which the selected elements differ.
inline constexpr const char* mixed_text = "mixed";

/// A tick box for yes or no, and otherwise a menu: of the field's choices, of materials or of groups.
void draw_choice(Workspace& workspace, Id id, const SharedField& shared, const std::string& current);

/// A button that asks for a texture's or a model's file.
void draw_asset(Workspace& workspace, Id id, const SharedField& shared, const Value& value);

/// A swatch that opens a colour picker. True if the colour has changed.
bool pick_colour(Colour& colour);

}  // namespace minirt
