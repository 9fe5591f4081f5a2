#pragma once

#include <imgui.h>

#include <string>

#include "minirt/scene/element.hpp"

namespace minirt {

/// Draws on the last item, a row of the list: an arrow or a swatch, the text, and at the right an eye and a padlock.
class RowIcons {
  public:
    enum class Part : std::uint8_t { arrow, text, eye, padlock };

    /// `depth` is how many groups the row is in.
    explicit RowIcons(int depth);

    void draw_arrow(bool is_open) const;
    void draw_swatch(const Element& element) const;
    void draw_text(const std::string& label, const std::string& note, bool is_dim) const;

    /// A flag that is not set shows only while the pointer is on the row.
    void draw_flags(const Membership& membership) const;

    Part part_under_pointer() const;

  private:
    ImVec2 swatch_;
    ImVec2 eye_;
    ImVec2 padlock_;
    bool is_hovered_;
};

}  // namespace minirt
