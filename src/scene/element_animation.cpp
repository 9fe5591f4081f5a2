#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "minirt/scene/animation.hpp"
#include "minirt/scene/geometry.hpp"
#include "scene/field_access.hpp"

namespace minirt {
namespace {

dvec3 as_triple(const KeyedValue& keyed) {
    return std::visit([](const auto& value) { return dvec3(value); }, keyed.value);
}

/// Colours and whole numbers are rounded, so that a line could say the same.
Value field_value(const Field& field, const dvec3& triple) {
    if (field.type == Field::Type::colour) return Colour(round(triple));
    if (field.holds_triple()) return triple;
    return field.type == Field::Type::whole ? std::round(triple.x) : triple.x;
}

/// `reflect` and `transmit` may have keys at different times, and must still add up to at most 1.
void limit_shares(Element& element) {
    if (!std::holds_alternative<Body>(element) && !std::holds_alternative<NamedMaterial>(element)) return;
    const Material material = fields::part_of<Material>(element);
    const double sum = material.reflect + material.transmit;
    if (sum <= 1 + 1e-9) return;
    describe(element).find("reflect")->set(element, material.reflect / sum);
    describe(element).find("transmit")->set(element, material.transmit / sum);
}

/// Where the format puts an element's own x for this axis, before its spin or roll.
dvec3 side_for(Element element, const Field& axis_field, const dvec3& axis) {
    if (std::holds_alternative<Camera>(element)) return axes_of(axis).right;
    if (!std::holds_alternative<Body>(element)) return orientation_of({.shape = Mesh{.axis = axis}})[0];
    axis_field.set(element, axis);
    return orientation_of({.shape = std::get<Body>(element).object.shape})[0];
}

/// In degrees, by the right-hand rule.
double angle_about(const dvec3& axis, const dvec3& from, const dvec3& to) {
    return glm::degrees(std::atan2(dot(cross(from, to), axis), dot(from, to)));
}

/// Whether a turn comes within 20 degrees of straight up or down.
bool nears_vertical(const Track::Turn& turn) {
    const bool peaks_within = cross(turn.pivot, turn.from).y * cross(turn.pivot, turn.to).y <= 0;
    const double peak = peaks_within ? std::hypot(turn.pivot.x, turn.pivot.z) : 0;
    return std::max({peak, std::abs(turn.from.y), std::abs(turn.to.y)}) > std::cos(glm::radians(20.0));
}

}  // namespace

ElementAnimation::ElementAnimation(Element line, std::span<const Keyframe> keys) : line_(std::move(line)) {
    const Description& description = describe(line_);
    // In the order of the fields, so that the position is known by the time that a target needs it.
    std::map<const KeyableField*, std::vector<std::pair<const Keyframe*, const KeyedValue*>>> by_field;
    for (const Keyframe& key : keys) {
        duration_ = std::max(duration_, key.time);
        for (const KeyedValue& value : key.values) {
            if (!keyed_value_problem(description, value))
                by_field[find_keyable(description, value.field)].emplace_back(&key, &value);
        }
    }
    for (const auto& [keyable, values] : by_field) {
        std::vector<Track::Point> points;
        for (const auto& [key, value] : values) {
            if (const std::optional<dvec3> triple = point_value(*value, key->time))
                points.push_back({key->time, *triple, key->ease});
        }
        add_track(*keyable, std::move(points));
    }
}

void ElementAnimation::add_track(const KeyableField& keyable, std::vector<Track::Point> keyed) {
    const Field& field = keyable.field;
    if (const std::optional<KeyedValue> own = keyed_value(keyable, line_)) {
        keyed.insert(keyed.begin(), {0, as_triple(*own)});
    } else if (field.implied != nullptr && std::ranges::count(keyed, 0.0, &Track::Point::time) == 0) {
        Element start = line_;
        field.set(start, field.implied(line_));
        // Just after time 0, when the field must still be unset.
        if (const std::optional<KeyedValue> implied = keyed_value(keyable, start))
            keyed.insert(keyed.begin(), {std::numeric_limits<double>::min(), as_triple(*implied)});
    }
    tracks_.emplace_back(keyable, std::move(keyed));
}

/// Nothing for a target that lies where the element is.
std::optional<dvec3> ElementAnimation::point_value(const KeyedValue& value, double time) const {
    if (!value.is_target) return as_triple(value);
    const KeyableField* position = find_keyable(describe(line_), "position");
    const dvec3 origin = position != nullptr ? std::get<dvec3>(position->field.get(at(time))) : dvec3(0);
    const dvec3 towards = as_triple(value) - origin;
    if (length(towards) > limits::magnitude) return normalize(towards);
    return dot(towards, towards) > 1e-200 ? std::optional(towards) : std::nullopt;
}

const Track* ElementAnimation::track_named(std::string_view name) const {
    const auto found = std::ranges::find_if(tracks_, [&](const Track& track) { return track.keyable().name == name; });
    return found == tracks_.end() ? nullptr : &*found;
}

Element ElementAnimation::at(double time) const {
    Element element = line_;
    std::optional<Track::Turn> turn;
    for (const Track& track : tracks_) {
        const Field& field = track.keyable().field;
        if (const std::optional<dvec3> value = track.at(time)) field.set(element, field_value(field, *value));
        if (field.type == Field::Type::direction) turn = track.turn_at(time);
    }
    if (turn && nears_vertical(*turn)) keep_from_flipping(element, *turn);
    limit_shares(element);
    return element;
}

// The format's rules for an element's sideways direction jump when its axis is vertical. So on a turn near there, the
// element is carried along the arc, and twisted evenly by as much as it takes to arrive as the rule has it.
void ElementAnimation::keep_from_flipping(Element& element, const Track::Turn& turn) const {
    const std::string_view twist_name = std::holds_alternative<Camera>(element) ? "roll" : "spin";
    const Field* twist = describe(element).find(twist_name);
    if (twist == nullptr) return;
    const Field& axis_field = track_named("axis")->keyable().field;
    const dvec3 first_side = side_for(element, axis_field, turn.from);
    const auto twist_from_carried = [&](const dvec3& axis, double done) {
        const dvec3 carried = angleAxis(turn.angle * done, turn.pivot) * first_side;
        return angle_about(axis, carried, side_for(element, axis_field, axis));
    };
    double whole = twist_from_carried(turn.to, 1);
    // A half turn could go either way. Keys that undo it must not make a whole turn of it.
    if (const Track* keyed = track_named(twist_name); std::abs(whole) > 180 - 1e-6) {
        const bool rises = keyed != nullptr && keyed->at(turn.end_time)->x > keyed->at(turn.start_time)->x;
        whole = rises ? -180 : 180;
    }
    const double change = whole * turn.done - twist_from_carried(std::get<dvec3>(axis_field.get(element)), turn.done);
    const double twisted = std::get<double>(twist->get(element)) + change;
    if (std::abs(change) > 1e-9) twist->set(element, std::clamp(twisted, twist->range.low, twist->range.high));
}

bool ElementAnimation::is_still(double from, double to) const {
    return std::ranges::all_of(tracks_, [&](const Track& track) { return track.is_still(from, to); });
}

}  // namespace minirt
