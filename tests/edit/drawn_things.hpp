#pragma once

#include <algorithm>
#include <vector>

#include "minirt/scene/groups.hpp"

namespace minirt::testing {

/// One appearance of a shape or a light in the scene.
struct DrawnThing {
    Colour colour;
    std::vector<dvec3> points;  ///< Its middle and the ends of its own axes, or a triangle's corners.
    std::vector<Id> path;       ///< The groups and copies that lead to it, and then itself.
};

inline std::vector<dvec3> landmarks_of(const Object& object, const Scene& scene) {
    if (const auto* triangle = std::get_if<Triangle>(&object.shape)) {
        const auto [a, b, c] = spun(object, *triangle);
        return {a, b, c};
    }
    const dvec3 middle = middle_of(object, scene);
    const dvec3 half = half_size_of(object, scene);
    const glm::dmat3 axes = orientation_of(object);
    return {middle, middle + axes[0] * half.x, middle + axes[1] * half.y, middle + axes[2] * half.z};
}

inline void add_drawn(const Scene& scene, std::vector<Id> path, const Transform& transform,
                      std::vector<DrawnThing>& all) {
    const Id id = path.back();
    if (membership_of(scene, id).is_hidden) return;
    const Element element = get_element(scene, id).value();
    if (const auto* body = std::get_if<Body>(&element)) {
        all.push_back({body->object.colour, landmarks_of(body->object, scene), path});
        for (dvec3& point : all.back().points) point = transform(point);
    } else if (const auto* light = std::get_if<PointLight>(&element)) {
        all.push_back({light->colour, {transform(light->position)}, path});
    }
    path.emplace_back();
    for (const Id member : members_of(scene, id)) {
        path.back() = member;
        add_drawn(scene, path, transform * transform_of(*pose_of(scene, id)), all);
    }
}

/// The scene must have no planes.
inline std::vector<DrawnThing> drawn_things(const Scene& scene) {
    std::vector<DrawnThing> all;
    for (const Id::Kind kind : {Id::Kind::object, Id::Kind::light, Id::Kind::group, Id::Kind::copy}) {
        for (const Id id : ids_of(scene, kind)) {
            if (!parent_of(scene, id)) add_drawn(scene, {id}, {}, all);
        }
    }
    return all;
}

/// Whether the two hold the same things in the same places, in any order.
inline bool look_alike(const std::vector<DrawnThing>& a, const std::vector<DrawnThing>& b, double tolerance = 1e-7) {
    const auto is_near = [&](const dvec3& p, const dvec3& q) { return distance(p, q) < tolerance; };
    return std::ranges::is_permutation(a, b, [&](const DrawnThing& one, const DrawnThing& other) {
        return one.colour == other.colour && std::ranges::equal(one.points, other.points, is_near);
    });
}

}  // namespace minirt::testing
