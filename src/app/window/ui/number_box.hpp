#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "app/window/workspace.hpp"

namespace minirt {

/// Numbers to drag, or to double-click and type. One object serves them all, as only one is typed in at a time.
///
/// What is typed takes effect at each key. While it is not a valid value, the box is red and the number is as it was
/// before the typing began.
class NumberBox {
  public:
    /// `format` is printf's, for one double. A drag moves by `speed` a pixel. Returns the new number, if it changed.
    std::optional<double> draw(double number, double speed, const char* format, bool is_whole);

    bool is_typing() const { return entry_.has_value(); }

    /// Whether the number that was just returned is the one from before the typing.
    bool is_restoring() const { return entry_ && !entry_->has_replaced_original; }

    /// Reports that the scene did not accept the number that was just typed.
    void refuse(std::string reason);

    /// Call once a frame, after drawing. If typing has ended on an invalid value, it tells the user why.
    void end_frame(Workspace& workspace);

  private:
    struct Entry {
        ImGuiID id;
        double original;
        std::string original_text;
        std::string text;
        std::string error;
        bool has_replaced_original = false;
    };

    static std::optional<double> draw_entry(Entry& entry);

    std::optional<Entry> entry_;
    std::optional<Entry> ended_;  ///< In this frame.
};

}  // namespace minirt
