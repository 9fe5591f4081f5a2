#include "minirt/scene/nesting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "minirt/scene/description.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {

Chains Chains::through(const Pose& pose) const {
    const auto [least, most] = std::minmax({pose.scale.x, pose.scale.y, pose.scale.z});
    if (least == 0) return {.depth = depth + 1};
    return {depth + 1, std::min(1.0, least_scale * least), std::max(1.0, most_scale * most)};
}

void Chains::include(const Chains& other) {
    depth = std::max(depth, other.depth);
    least_scale = std::min(least_scale, other.least_scale);
    most_scale = std::max(most_scale, other.most_scale);
}

std::optional<std::string> Chains::problem(const Pose& pose, const Chains& inner) const {
    if (depth + 1 + inner.depth > limits::group_depth) {
        return fmt::format("at most {} groups and copies can be inside one another", limits::group_depth);
    }
    const auto [least, most] = std::minmax({pose.scale.x, pose.scale.y, pose.scale.z});
    constexpr double limit = limits::group_scale * (1 + 1e-9);  // With room for the rounding of products.
    if (least > 0 &&
        (least_scale * least * inner.least_scale < 1 / limit || most_scale * most * inner.most_scale > limit))
        return "a scale, multiplied by those of the groups around it, must be 0 or from 1e-12 to 1e12";
    return std::nullopt;
}

std::optional<std::string> count_problem(Counted kind, double count) {
    const auto past = [&](std::size_t limit, const char* message) {
        return count > static_cast<double>(limit) ? std::optional<std::string>(message) : std::nullopt;
    };
    switch (kind) {
        case Counted::objects:
            return past(limits::drawn_objects, "a scene's copies can draw at most 1 billion objects");
        case Counted::planes:
            return past(limits::drawn_planes, "a scene's copies can draw at most 100,000 planes");
        case Counted::groups:
            return past(limits::drawn_groups, "a scene's copies can draw at most 10 million groups and copies");
        case Counted::lights:
            return past(limits::lights, "a scene can have at most 1,024 lights and lamps, with those that copies draw");
        case Counted::not_solid:
            break;
    }
    return std::nullopt;
}

std::string cutter_message(const Scene& scene, const Shape& shape, std::optional<Id> cutter) {
    const Description& description = describe(shape);
    std::string message = fmt::format("a {}{} cannot cut or clip", description.noun,
                                      description.find("caps") != nullptr ? " with no caps" : "");
    if (cutter) {
        message += fmt::format(", as {} \"{}\" would have it do",
                               cutter->kind == Id::Kind::copy ? "a copy of" : "the group", drawn_group(scene, *cutter));
    }
    return fmt::format("{}; only {} can", message, solid_shapes_text);
}

const std::string& drawn_group(const Scene& scene, Id id) {
    return id.kind == Id::Kind::group ? scene.groups[id.index]->name : scene.copies[id.index]->source;
}

const Ancestry& Nesting::above(const std::string& group) {
    const Node& node = scene_.hierarchy.node(group);
    if (const auto known = above_.find(&node); known != above_.end()) return known->second;
    Ancestry all{.count = node.group ? 0.0 : 1.0};
    for_each_use(node, [&](Id id) {
        const Membership membership = membership_of(scene_, id);
        const Ancestry& outer = above(membership.group);
        all.chains.include(outer.chains.through(*pose_of(scene_, id)));
        all.count += outer.count;
        if (!all.cutter) all.cutter = membership.role != MemberRole::part ? id : outer.cutter;
    });
    return above_[&node] = all;
}

const Chains& Nesting::below(const std::string& group) {
    const Node& node = scene_.hierarchy.node(group);
    if (const auto known = below_.find(&node); known != below_.end()) return known->second;
    Chains all;
    for_each_nested(node, [&](Id id) { all.include(below(drawn_group(scene_, id)).through(*pose_of(scene_, id))); });
    return below_[&node] = all;
}

bool Nesting::draws(const std::string& outer, const std::string& inner) const {
    const Node* wanted = &scene_.hierarchy.node(inner);
    std::vector<const Node*> waiting{&scene_.hierarchy.node(outer)};
    std::unordered_set<const Node*> seen;
    while (!waiting.empty() && wanted->group) {
        const Node* node = waiting.back();
        if (node == wanted) return true;
        waiting.pop_back();
        for_each_nested(*node, [&](Id id) {
            const Node* next = &scene_.hierarchy.node(drawn_group(scene_, id));
            if (seen.insert(next).second) waiting.push_back(next);
        });
    }
    return outer == inner;
}

/// Of the node's own objects and lights. It looks at each object only for the kinds that depend on what they are.
double Nesting::count_own(const Node& node, Counted kind) const {
    const auto first_light = node.members.lower_bound({Id::Kind::light, 0});
    if (kind == Counted::groups) return 0;
    if (kind == Counted::objects)
        return static_cast<double>(node.members.size()) -
               static_cast<double>(std::distance(first_light, node.members.end()));
    const auto counts = [&](Id id) {
        const Object& object = *scene_.objects[id.index];
        if (kind == Counted::planes) return std::holds_alternative<Plane>(object.shape);
        if (kind == Counted::not_solid) return !is_solid(object.shape);
        return object.material != 0 && scene_.resolved_material(object.material).lamp > 0;
    };
    auto count = std::count_if(node.members.begin(), first_light, counts);
    if (kind == Counted::lights) count += std::distance(first_light, node.members.lower_bound({Id::Kind::group, 0}));
    return static_cast<double>(count);
}

double Nesting::count_in(const std::string& group, Counted kind) {
    const Node& node = scene_.hierarchy.node(group);
    std::unordered_map<const Node*, double>& counts = counts_.at(static_cast<std::size_t>(kind));
    if (const auto known = counts.find(&node); known != counts.end()) return known->second;
    double count = count_own(node, kind);
    for_each_nested(
        node, [&](Id id) { count += count_in(drawn_group(scene_, id), kind) + (kind == Counted::groups ? 1 : 0); });
    return counts[&node] = count;
}

// The way to anything that a copy draws has a first copy on it, and there is only one way to that.
double Nesting::count_copied(Counted kind) {
    double count = 0;
    for (const Node& node : scene_.hierarchy.nodes) {
        if (!node.copies.empty()) count += static_cast<double>(node.copies.size()) * count_in(node.name, kind);
    }
    return count;
}

}  // namespace minirt
