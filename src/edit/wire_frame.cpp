#include "minirt/edit/wire_frame.hpp"

#include <cmath>
#include <numbers>

#include "minirt/scene/groups.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

constexpr std::size_t most_wire_lines = 8000;

/// Draws in an object's own axes, about its middle.
struct WireFrame {
    std::vector<Segment>& lines;
    Transform to_scene;

    void line(const dvec3& from, const dvec3& to) const { lines.push_back({to_scene(from), to_scene(to)}); }

    void circle(const dvec3& middle, const dvec3& u, const dvec3& v, int sides = 40) const {
        const auto corner = [&](int n) {
            const double angle = 2 * std::numbers::pi * n / sides;
            return middle + u * std::cos(angle) + v * std::sin(angle);
        };
        for (int n = 0; n < sides; ++n) line(corner(n), corner(n + 1));
    }

    void level_circle(double y, double radius) const { circle({0, y, 0}, {radius, 0, 0}, {0, 0, radius}); }

    void box(const dvec3& half) const {
        for (const double y : {-half.y, half.y}) circle({0, y, 0}, {half.x, 0, half.z}, {-half.x, 0, half.z}, 4);
        for (const double x : {-half.x, half.x}) {
            for (const double z : {-half.z, half.z}) line({x, -half.y, z}, {x, half.y, z});
        }
    }

    void tube(double height, double low_radius, double high_radius) const {
        level_circle(-height / 2, low_radius);
        level_circle(height / 2, high_radius);
        for (const dvec3& out : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 0, 1), dvec3(0, 0, -1)})
            line(out * low_radius - world_up * (height / 2), out * high_radius + world_up * (height / 2));
    }

    void ball(double radius) const {
        level_circle(0, radius);
        for (const dvec3& out : {dvec3(1, 0, 0), dvec3(0, 0, 1)}) circle({}, out * radius, world_up * radius);
    }

    void torus(double radius, double tube_radius) const {
        for (const double side : {-tube_radius, tube_radius}) {
            level_circle(0, radius + side);
            level_circle(side, radius);
        }
    }

    void plane(double size) const {
        box({size / 2, 0, size / 2});
        line({}, world_up * (size / 4));
    }
};

void add_object(std::vector<Segment>& lines, const Scene& scene, const Object& object, const Transform& transform,
                double plane_size) {
    const WireFrame wires{lines, transform * Transform{orientation_of(object), middle_of(object, scene)}};
    const Overloaded draw{
        [&](const Sphere& s) { wires.ball(s.diameter / 2); },
        [&](const Bulb& s) { wires.ball(s.diameter / 2); },
        [&](const Cylinder& s) { wires.tube(s.height, s.diameter / 2, s.diameter / 2); },
        [&](const Cone& s) { wires.tube(s.height, s.top / 2, s.diameter / 2); },
        [&](const Torus& s) { wires.torus(s.diameter / 2, s.thickness / 2); },
        [&](const Plane&) { wires.plane(plane_size); },
        [&](const auto&) { wires.box(half_size_of(object, scene)); },
    };
    std::visit(draw, object.shape);
}

void add_element_wires(std::vector<Segment>& lines, const Scene& scene, Id id, const Transform& transform,
                       double plane_size) {
    if (id.kind == Id::Kind::object) return add_object(lines, scene, *scene.objects[id.index], transform, plane_size);
    const Pose* pose = pose_of(scene, id);
    if (pose == nullptr) return;
    const Transform inner = transform * transform_of(*pose);
    for (const Id member : members_of(scene, id)) {
        if (lines.size() >= most_wire_lines) return;
        if (!membership_of(scene, member).is_hidden) add_element_wires(lines, scene, member, inner, plane_size);
    }
}

}  // namespace

void add_wire_frame(std::vector<Segment>& lines, const Scene& scene, Id id, double plane_size) {
    if (lines.size() < most_wire_lines) add_element_wires(lines, scene, id, to_scene(scene, id), plane_size);
}

}  // namespace minirt
