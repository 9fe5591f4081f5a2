#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "minirt/edit/editor.hpp"

// The edits that make, move and delete keys, and where a timeline stops. Times are in seconds.

namespace minirt {

/// Keys each element as it is at the editor's time: its pose, the fields that have keys already, and those that were
/// edited at this time, whose lines get back the values from before. An element gets a name if it has none of its own.
/// Returns why that cannot be done, and then has changed nothing.
std::optional<std::string> set_keys(Editor& editor, std::span<const Id> ids);

/// The fields of a line that have been edited at the editor's time, so that `set_keys` would turn the edits into keys.
std::vector<const KeyableField*> unkeyed_edits(const Editor& editor, Id id);

/// Whether a field of this element has keys.
bool has_keys(const Editor& editor, Id id, const Field& field);

struct TimedKey {
    double time = 0;
    Id id;
    auto operator<=>(const TimedKey&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's.
};

/// In order of time: all of the scene's keys, or those of some elements.
std::vector<TimedKey> timed_keys(const Scene& scene);
std::vector<TimedKey> timed_keys(const Editor& editor, std::span<const Id> elements);

/// Those of a sorted list that are at this time.
std::vector<Id> keys_at(std::span<const TimedKey> keys, double time);

/// The time of the frame that is nearest `time`, rounded down to five decimals so that it is short to write.
double frame_time(double time, double fps);

/// The changes that move keys from the times in `start`, all by as much as takes `from` to `to`. Nothing if one would
/// come before time 0, or land on another key of its element.
std::optional<Changes> moved_keys(const Scene& scene, std::span<const TimedKey> start, double from, double to,
                                  double fps);

}  // namespace minirt
