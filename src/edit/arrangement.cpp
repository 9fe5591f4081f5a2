#include "minirt/edit/arrangement.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include "minirt/edit/placement.hpp"
#include "minirt/edit/steps.hpp"
#include "minirt/edit/transform.hpp"

namespace minirt {
namespace {

/// How far a few dozen edits, each rounded to six digits, leave a point from its true place, as a fraction of its
/// distance from their pivot.
constexpr double rounding_drift = 3e-5;

/// Turned groups are measured part by part, up to this many parts in all. Larger ones get a loose box, at once.
constexpr double most_parts_walked = 1000;

/// `after` with the spin that is nearest `gain` more than `before`'s. Between keys, 370 degrees is not the same as 10.
Element counting_turns(const Element& before, Element after, double gain) {
    const Field* spin = describe(after).find("spin");
    if (spin == nullptr || spin->get(after) == spin->get(before)) return after;
    const double degrees = std::get<double>(spin->get(after));
    const double turns = std::round((std::get<double>(spin->get(before)) + gain - degrees) / 360);
    return turns == 0 ? after : with_value(std::move(after), *spin, degrees + 360 * turns);
}

/// Moves, without letting errors of up to `tolerance` make a round coordinate long or disturb one that should stay.
Element moved_roundly(Element element, dvec3 offset, double tolerance) {
    const dvec3 place = place_of(element).value_or(dvec3(0));
    tolerance = std::max(tolerance, 1e-12 * (length(place) + length(offset)));
    for (int i = 0; i < 3; ++i)
        offset[i] = std::abs(offset[i]) <= tolerance ? 0 : settled(place[i] + offset[i], tolerance) - place[i];
    return moved(std::move(element), offset);
}

glm::dmat3 own_axes(const Element& element) {
    if (const auto* body = std::get_if<Body>(&element)) return orientation_of(body->object);
    const Pose* pose = pose_in(element);
    return pose != nullptr ? transform_of({.axis = pose->axis, .spin = pose->spin}).linear : glm::dmat3(1);
}

glm::dmat3 unit_columns(const glm::dmat3& axes) { return {normalize(axes[0]), normalize(axes[1]), normalize(axes[2])}; }

std::optional<int> column_along(const glm::dmat3& axes, const dvec3& direction) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(dot(axes[axis], direction)) > 0.999 * length(axes[axis])) return axis;
    }
    return std::nullopt;
}

void extend(std::optional<Bounds>& all, const std::optional<Bounds>& one) {
    if (one) all = joined(all.value_or(*one), *one);
}

dvec3 foot_of(const Bounds& bounds) { return {bounds.centre().x, bounds.low.y, bounds.centre().z}; }

}  // namespace

Arrangement::Arrangement(const Editor& editor, std::span<const Id> ids) : editor_(&editor) {
    dvec3 sum{};
    double count = 0;
    for (const Id id : ids) {
        std::optional<Element> element = get_element(editor.scene(), id);
        const Transform transform = to_scene(editor.scene(), id);
        // In a group with a scale of zero, nothing has a place to be moved from.
        if (!element || determinant(transform.linear) == 0) continue;
        std::optional<dvec3> pivot = own_pivot(*element);
        if (pivot) {
            pivot = transform(*pivot);
            sum += *pivot;
            ++count;
        }
        ids_.push_back(id);
        items_.push_back({std::move(*element), transform, transform.inverse(), pivot});
    }
    if (count > 0) pivot_ = sum / count;
}

glm::dmat3 Arrangement::axes() const {
    if (items_.size() != 1) return glm::dmat3(1);
    return unit_columns(items_.front().to_scene.linear * own_axes(items_.front().element));
}

std::optional<Bounds> Arrangement::bounds(const glm::dmat3& axes) const {
    const Transform measure{transpose(axes)};
    std::optional<Bounds> all;
    for (const Item& item : items_) extend(all, bounds_of_one(item.element, measure * item.to_scene));
    return all;
}

double Arrangement::leading_size(std::optional<int> axis) const {
    if (items_.size() == 1) return size_along(items_.front().element, axis);
    for (const Item& item : items_) {
        const glm::dmat3 axes = item.to_scene.linear * own_axes(item.element);
        const std::optional<int> own = axis ? column_along(axes, glm::dmat3(1)[*axis]) : std::nullopt;
        if (const double size = axis && !own ? 0 : size_along(item.element, own); size > 0) return size;
    }
    return pivot_ ? 1 : 0;  // Only the distances between them change.
}

Changes Arrangement::moved(const dvec3& offset, double tolerance) const {
    Changes changes;
    for (std::size_t i = 0; i < items_.size(); ++i) changes.push_back({ids_[i], items_[i].element});
    return shifted(std::move(changes), offset, tolerance);
}

Changes Arrangement::nudged(const dvec3& taps, double step) const {
    Changes changes = moved(taps * step);
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        if (!item.pivot)
            changes[i].element = minirt::nudged(item.element, taps * unit_columns(item.to_scene.linear), 1);
    }
    return changes;
}

template <class Change>
Changes Arrangement::about_pivot(const glm::dmat3& linear, Change change) const {
    Changes changes;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const Item& item = items_[i];
        Element element = change(item);
        const std::optional<dvec3> before = own_pivot(item.element);
        const std::optional<dvec3> after = own_pivot(element);
        if (before && after && item.pivot && pivot_) {
            const dvec3 lever = *item.pivot - *pivot_;
            const dvec3 offset = item.from_scene.linear * (linear * lever - lever) + (*before - *after);
            const double drift = rounding_drift * length(item.from_scene.linear * lever);
            element = moved_roundly(std::move(element), offset, drift);
        }
        changes.push_back({ids_[i], std::move(element)});
    }
    return changes;
}

Changes Arrangement::turned(const dvec3& axis, double degrees) const {
    return about_pivot(mat3_cast(angleAxis(glm::radians(degrees), axis)), [&](const Item& item) {
        const dvec3 own_axis = normalize(axis * unit_columns(item.to_scene.linear));
        const Element after = minirt::turned(item.element, own_axis, degrees);
        const bool may_be_keyed = editor_->time() > 0 || !editor_->animation().elements().empty();
        return may_be_keyed ? counting_turns(item.element, after, degrees * dot(own_axis, own_axes(after)[1])) : after;
    });
}

Changes Arrangement::resized(double factor, std::optional<int> axis) const {
    if (!axis || items_.size() == 1)
        return about_pivot(glm::dmat3(factor),
                           [&](const Item& item) { return minirt::resized(item.element, factor, axis); });
    glm::dmat3 stretch(1);
    stretch[*axis][*axis] = factor;
    return about_pivot(stretch, [&](const Item& item) {
        const std::optional<int> own =
            column_along(item.to_scene.linear * own_axes(item.element), glm::dmat3(1)[*axis]);
        return own ? minirt::resized(item.element, factor, own) : item.element;
    });
}

Changes Arrangement::grown(double taps, double step) const {
    const double size = leading_size(std::nullopt);
    if (items_.size() > 1 && size > 0) return resized(stepped_size(size, taps, step) / size, std::nullopt);
    return about_pivot(glm::dmat3(1), [&](const Item& item) { return minirt::grown(item.element, taps, step); });
}

Changes Arrangement::lengthened(double taps, double step) const {
    return about_pivot(glm::dmat3(1), [&](const Item& item) { return minirt::lengthened(item.element, taps, step); });
}

Changes Arrangement::on_next_side() const {
    const std::optional<Bounds> before = bounds();
    if (!before || !std::ranges::all_of(items_, can_tip, &Item::element)) return moved({});
    const glm::dquat turn = turn_to_next_side(unit_columns(items_[0].to_scene.linear * own_axes(items_[0].element)));
    Changes changes = turned(normalize(axis(turn)), glm::degrees(angle(turn)));
    const Bounds after = bounds_after(changes).value_or(*before);
    return shifted(std::move(changes), foot_of(*before) - foot_of(after), 1e-6 * length(after.size()));
}

Changes Arrangement::standing(Changes changes) const {
    const std::optional<Bounds> before = bounds();
    const std::optional<Bounds> after = bounds_after(changes);
    if (!before || !after) return changes;
    return shifted(std::move(changes), world_up * (before->low.y - after->low.y), 1e-7 * length(after->size()));
}

bool Arrangement::is_changed_by(const Changes& changes) const {
    return !std::ranges::equal(
        changes, items_, [](const ElementChange& change, const Item& item) { return change.element == item.element; });
}

std::optional<dvec3> Arrangement::own_pivot(const Element& element) const {
    const std::string* group = drawn_group_of(element);
    const std::optional<Bounds> members =
        group != nullptr ? editor_->group_bounds().of_members(editor_->scene(), *group) : std::nullopt;
    // A group whose members lie far from its origin is held by their middle.
    if (members && length(members->centre()) > length(members->size()))
        return transform_of(*pose_in(element))(members->centre());
    return pivot_of(element, editor_->scene());
}

std::optional<Bounds> Arrangement::bounds_of_one(const Element& element, const Transform& transform) const {
    const double most_walked = most_parts_walked / static_cast<double>(items_.size());
    return editor_->group_bounds().of(editor_->scene(), element, transform, most_walked);
}

std::optional<Bounds> Arrangement::bounds_after(const Changes& changes) const {
    std::optional<Bounds> all;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        if (const std::optional<Element>& element = changes[i].element)
            extend(all, bounds_of_one(*element, items_[i].to_scene));
    }
    return all;
}

Changes Arrangement::shifted(Changes changes, const dvec3& offset, double tolerance) const {
    for (std::size_t i = 0; i < items_.size(); ++i) {
        const glm::dmat3& inwards = items_[i].from_scene.linear;
        if (std::optional<Element>& element = changes[i].element)
            element = moved_roundly(std::move(*element), inwards * offset, tolerance * length(inwards[1]));
    }
    return changes;
}

}  // namespace minirt
