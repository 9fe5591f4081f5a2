#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/window/platform/clock.hpp"
#include "minirt/scene/id.hpp"

namespace minirt {

/// The window's state for animation. The time itself is the editor's.
struct Timeline {
    /// Playing shows `time` at the moment `start`, and goes on in real time.
    struct Playback {
        double time = 0;
        Time start;
        Time next_step;
    };

    bool is_shown = false;       ///< While it is not, the time is 0.
    bool has_seen_keys = false;  ///< Whether the scene had any when it was last read.
    double fps = 30;
    std::optional<Playback> playback;

    /// The keys that were clicked. They count only while the editor's selection is still `selected_with`.
    std::vector<Id> selected_keys;
    std::shared_ptr<const std::vector<Id>> selected_with;
};

}  // namespace minirt
