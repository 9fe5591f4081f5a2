#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/window/ui/time_axis.hpp"
#include "app/window/workspace.hpp"
#include "minirt/edit/element_tree.hpp"
#include "minirt/edit/keying.hpp"

namespace minirt {

/// The timeline's ruler and playhead, over two lanes of keys: those of the selection or the view, and all of them. A
/// diamond stands for every key of its lane at its time.
class KeyLanes {
  public:
    /// Fills the rest of the present window.
    void draw(Workspace& workspace);

  private:
    using Lane = std::vector<TimedKey>;

    /// What the lanes were listed from.
    struct Source {
        std::size_t revision = 0;
        std::size_t structure_revision = 0;
        std::vector<Id> subjects;
        bool operator==(const Source&) const = default;
    };

    struct HeldKeys {
        std::vector<TimedKey> start;
        double time = 0;  ///< Of the diamond that was pressed.
        bool has_moved = false;
    };

    void list_keys(const Workspace& workspace);
    void follow_mouse(Workspace& workspace);
    void press(Workspace& workspace);
    void drag_keys(Workspace& workspace, HeldKeys& held) const;

    /// The lane under the pointer, or null on the ruler.
    const Lane* lane_at_pointer() const;
    std::optional<double> key_near(const Lane& lane, float x, float reach) const;
    double snapped_time(float x, double fps) const;
    float lane_middle(std::size_t lane) const;

    void draw_ruler(double duration) const;
    void draw_lane(const Workspace& workspace, std::size_t lane, const std::vector<Id>& selected) const;
    void draw_playhead(double time) const;

    TimeAxis axis_;
    mutable ElementTree names_;  ///< Keeps the labels, which take a pass over the scene to number.
    float top_ = 0;
    Source source_;
    std::array<Lane, 2> lanes_;
    std::optional<HeldKeys> held_;
    std::optional<double> fitted_time_;
};

}  // namespace minirt
