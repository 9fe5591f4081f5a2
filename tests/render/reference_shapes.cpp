#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "minirt/scene/overloaded.hpp"
#include "render/reference.hpp"

namespace minirt::reference {
namespace {

/// A cone's very tip has no normal of its own, and takes that of its axis.
void keep_nearest(Hit& best, double distance, const dvec3& normal) {
    if (distance > 0 && distance < best.distance)
        best = {distance, normal == dvec3(0) ? dvec3(0, 0, -1) : normalize(normal)};
}

/// The roots of a t^2 + 2 b t + c, which are NaN if there are none.
std::array<double, 2> quadratic_roots(double a, double b, double c) {
    const double q = -b - std::copysign(std::sqrt(b * b - a * c), b);
    return {q / a, c / q};
}

/// The real roots between two bounds, in order: there is at most one between two roots of the derivative.
std::vector<double> roots_of(const std::vector<double>& polynomial, double low, double high) {
    if (polynomial.size() < 2) return {};
    std::vector<double> derivative;
    for (std::size_t n = 1; n < polynomial.size(); ++n) derivative.push_back(polynomial[n] * double(n));
    const auto negative_at = [&](double t) {
        double sum = 0;
        for (std::size_t n = polynomial.size(); n-- > 0;) sum = sum * t + polynomial[n];
        return sum < 0;
    };
    std::vector<double> ends = roots_of(derivative, low, high);
    ends.push_back(high);
    std::vector<double> roots;
    for (const double end : ends) {
        if (const bool sign = negative_at(low); sign != negative_at(end)) {
            double past = end;
            for (int i = 0; i < 52; ++i) (negative_at((low + past) / 2) == sign ? low : past) = (low + past) / 2;
            roots.push_back(low);
        }
        low = end;
    }
    return roots;
}

// These take a ray in the shape's own axes, with z along its axis.

Hit intersect_sphere(const dvec3& o, const dvec3& d, double radius) {
    Hit best;
    for (const double t : quadratic_roots(1, dot(o, d), dot(o, o) - radius * radius)) keep_nearest(best, t, o + t * d);
    return best;
}

void intersect_disk(Hit& best, const dvec3& o, const dvec3& d, double z, double radius) {
    const double t = (z - o.z) / d.z;
    if (std::hypot(o.x + t * d.x, o.y + t * d.y) <= radius) keep_nearest(best, t, {0, 0, z < 0 ? -1 : 1});
}

/// The side of a cylinder or a cone, whose radius is `base + flare * z`.
Hit intersect_side(const dvec3& o, const dvec3& d, double base, double flare, double low, double high) {
    const dvec3 from(o.x, o.y, base + flare * o.z);
    const dvec3 rate(d.x, d.y, flare * d.z);
    const dvec3 signs(1, 1, -1);
    Hit best;
    for (const double t : quadratic_roots(dot(rate, rate * signs), dot(from, rate * signs), dot(from, from * signs))) {
        const dvec3 p = o + t * d;
        if (p.z >= low && p.z <= high) keep_nearest(best, t, {p.x, p.y, -flare * (base + flare * p.z)});
    }
    return best;
}

Hit intersect_box(const dvec3& o, const dvec3& d, const dvec3& size) {
    Hit best;
    for (int face = 0; face < 6; ++face) {
        dvec3 normal(0);
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        const double t = (size[face / 2] / 2 - dot(o, normal)) / dot(d, normal);
        const dvec3 within = (o + t * d) * (1.0 - abs(normal));
        if (all(lessThanEqual(abs(within), size / 2.0))) keep_nearest(best, t, normal);
    }
    return best;
}

/// (|p|^2 + ring^2 - tube^2)^2 = 4 ring^2 (x^2 + y^2), from the ray's nearest point to the centre.
Hit intersect_torus(const dvec3& origin, const dvec3& d, double ring, double tube) {
    const double start = -dot(origin, d);
    const dvec3 o = origin + start * d;
    const double k = dot(o, o) + ring * ring - tube * tube;
    const double f = 4 * ring * ring;
    const std::vector<double> quartic{k * k - f * (o.x * o.x + o.y * o.y), -2 * f * (o.x * d.x + o.y * d.y),
                                      2 * k - f * (d.x * d.x + d.y * d.y), 0, 1};
    Hit best;
    for (const double t : roots_of(quartic, -2 * (ring + tube), 2 * (ring + tube))) {
        const dvec3 p = o + t * d;
        // Where the tube overlaps itself, the quartic also has roots inside the solid.
        if (dot(p, p) < tube * tube - ring * ring) continue;
        keep_nearest(best, start + t, p - ring * normalize(dvec3(p.x, p.y, 0)));
    }
    return best;
}

/// The surface is six flat faces, a quarter of a tube along each edge, and an eighth of a sphere at each corner.
Hit intersect_rounded_box(const dvec3& o, const dvec3& d, const dvec3& size, double radius) {
    const dvec3 core = size / 2.0 - radius;
    Hit best;
    // Along each axis, a piece lies below the core, beside it, or above it.
    for (int piece = 0; piece < 27; ++piece) {
        const dvec3 side = glm::ivec3(piece % 3, piece / 3 % 3, piece / 9) - 1;
        const dvec3 from = (o - side * core) * abs(side);
        const dvec3 rate = d * abs(side);
        for (const double t : quadratic_roots(dot(rate, rate), dot(from, rate), dot(from, from) - radius * radius)) {
            const dvec3 p = o + t * d;
            if (glm::sign(p - clamp(p, -core, core)) == side) keep_nearest(best, t, from + t * rate);
        }
    }
    return best;
}

/// Its side, its caps, and the outer quarter of a torus at each end.
Hit intersect_cylinder(const dvec3& o, const dvec3& d, const Cylinder& s) {
    const double edge = s.caps ? std::min({s.round, s.diameter / 2, s.height / 2}) : 0;
    const double ring = s.diameter / 2 - edge;
    const double core = s.height / 2 - edge;
    Hit best = intersect_side(o, d, s.diameter / 2, 0, -core, core);
    for (const double end : {-1, 1}) {
        intersect_disk(best, o, d, end * s.height / 2, s.caps ? ring : -1);
        if (edge == 0) continue;
        const dvec3 from = o - dvec3(0, 0, end * core);
        for (double start = 0; start < never;) {
            const dvec3 p = from + start * d;
            const Hit hit = ring > 0 ? intersect_torus(p, d, ring, edge) : intersect_sphere(p, d, edge);
            const dvec3 at = p + hit.distance * d;
            if (at.z * end >= 0 && std::hypot(at.x, at.y) >= ring) keep_nearest(best, start + hit.distance, hit.normal);
            start += hit.distance + 1e-7 * edge;
        }
    }
    return best;
}

template <class S, class LocalHit>
Surface placed(const S& shape, double spin, double radius, bool thin, LocalHit local_hit) {
    const auto [right, up, forward] = basis_of(shape.axis, spin);
    const auto hit = [=, axes = glm::dmat3(right, up, forward)](const dvec3& o, const dvec3& d) {
        const Hit local = local_hit((o - shape.position) * axes, d * axes);
        return Hit{local.distance, axes * local.normal};
    };
    return {hit, shape.position, radius, thin};
}

template <class S>
Surface box_surface(const S& shape, double spin, const dvec3& size, double round = 0) {
    const double edge = std::min({round, size.x / 2, size.y / 2, size.z / 2});
    return placed(shape, spin, length(size) / 2, size.z == 0, [=](auto o, auto d) {
        return edge > 0 ? intersect_rounded_box(o, d, size, edge) : intersect_box(o, d, size);
    });
}

template <class S>
Surface disk_surface(const S& shape, double radius) {
    return placed(shape, 0, radius, true, [=](auto o, auto d) {
        Hit best;
        intersect_disk(best, o, d, 0, radius);
        return best;
    });
}

/// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997.
Surface triangle_surface(const dvec3& a, const dvec3& b, const dvec3& c, bool thin) {
    const auto hit = [=, normal = cross(b - a, c - a)](const dvec3& o, const dvec3& d) {
        const dvec3 swept = cross(o - a, d) / -dot(d, normal);
        const double u = dot(c - a, swept);
        const double v = -dot(b - a, swept);
        Hit best;
        if (u >= 0 && v >= 0 && u + v <= 1) keep_nearest(best, dot(a - o, normal) / dot(d, normal), normal);
        return best;
    };
    return {hit, (a + b + c) / 3.0, std::max(distance(a, b), distance(a, c)), thin};
}

Surface surface_of(const Shape& shape, double spin) {
    const Overloaded make{
        [](const Sphere& s) {
            return placed(s, 0, s.diameter / 2, false,
                          [=](auto o, auto d) { return intersect_sphere(o, d, s.diameter / 2); });
        },
        [](const Plane& s) { return disk_surface(s, never); },
        [](const Disk& s) { return disk_surface(s, s.diameter / 2); },
        [&](const Square& s) {
            return box_surface(s, spin, {s.side, s.side, 0});
        },
        [&](const Rectangle& s) {
            return box_surface(s, spin, {s.width, s.height, 0});
        },
        [&](const Cube& s) { return box_surface(s, spin, dvec3(s.side), s.round); },
        [&](const Box& s) {
            return box_surface(s, spin, {s.width, s.depth, s.height}, s.round);
        },
        [](const Cylinder& s) {
            return placed(s, 0, std::hypot(s.diameter, s.height) / 2, !s.caps,
                          [=](auto o, auto d) { return intersect_cylinder(o, d, s); });
        },
        [](const Cone& s) {
            Surface cone = placed(s, 0, std::max(s.diameter, s.top) / 2 + s.height, !s.caps, [=](auto o, auto d) {
                Hit best = intersect_side(o, d, s.top / 2, (s.diameter - s.top) / 2 / s.height, 0, s.height);
                if (s.caps) intersect_disk(best, o, d, s.height, s.diameter / 2);
                // The top faces the other way.
                if (s.caps && s.top > 0) intersect_disk(best, o, d, -1e-300, s.top / 2);
                return best;
            });
            cone.centre += normalize(s.axis) * (s.height / 2);
            return cone;
        },
        [](const Torus& s) {
            return placed(s, 0, (s.diameter + s.thickness) / 2, false,
                          [=](auto o, auto d) { return intersect_torus(o, d, s.diameter / 2, s.thickness / 2); });
        },
        [&](const Triangle& s) {
            const glm::dquat turn = angleAxis(glm::radians(spin), normalize(cross(s.b - s.a, s.c - s.a)));
            const dvec3 m = (s.a + s.b + s.c) / 3.0;
            return triangle_surface(m + turn * (s.a - m), m + turn * (s.b - m), m + turn * (s.c - m), true);
        },
        [](const auto&) -> Surface { throw std::invalid_argument("the reference cannot draw this shape"); },
    };
    return std::visit(make, shape);
}

void add_triangles(const Mesh& mesh, double spin, const ModelData& model, std::vector<Surface>& surfaces) {
    const glm::dquat turn = glm::dquat(world_up, normalize(mesh.axis)) * angleAxis(glm::radians(spin), world_up);
    for (const MeshInstance& instance : model.instances) {
        const TriangleMesh& part = model.meshes[instance.mesh];
        const auto at = [&](std::int32_t corner) {
            const dvec3 point = model.origin + instance.translation + instance.linear * dvec3(part.positions[corner]);
            return mesh.position + turn * (mesh.scale * point);
        };
        for (const auto& [a, b, c] : part.triangles) surfaces.push_back(triangle_surface(at(a), at(b), at(c), false));
    }
}

}  // namespace

std::array<dvec3, 3> basis_of(const dvec3& direction, double degrees) {
    const dvec3 forward = normalize(direction);
    const dvec3 level = normalize(cross(forward, std::hypot(forward.x, forward.z) < 1e-6 ? dvec3(1, 0, 0) : world_up));
    const dvec3 right = angleAxis(glm::radians(degrees), forward) * level;
    return {right, cross(right, forward), forward};
}

std::vector<SurfaceHit> all_hits(const std::vector<Surface>& surfaces, const dvec3& origin, const dvec3& direction) {
    std::vector<SurfaceHit> hits;
    for (const Surface& s : surfaces) {
        const double x = s.centre.x - origin.x, y = s.centre.y - origin.y, z = s.centre.z - origin.z;
        const double along = x * direction.x + y * direction.y + z * direction.z;
        if (x * x + y * y + z * z - along * along > 1.01 * s.radius * s.radius) continue;
        if (const Hit hit = s.intersect(origin, direction); hit.distance < never) hits.push_back({hit, &s});
    }
    std::ranges::sort(hits, {}, &Hit::distance);
    return hits;
}

std::vector<Surface> surfaces_of(const Scene& scene) {
    std::vector<Surface> surfaces;
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        if (!object) continue;
        std::size_t first = surfaces.size();
        if (const auto* mesh = std::get_if<Mesh>(&object->shape)) {
            add_triangles(*mesh, object->spin, *scene.models[mesh->model].contents, surfaces);
        } else {
            surfaces.push_back(surface_of(object->shape, object->spin));
        }
        for (; first < surfaces.size(); ++first) surfaces[first].object = index;
    }
    return surfaces;
}

}  // namespace minirt::reference
