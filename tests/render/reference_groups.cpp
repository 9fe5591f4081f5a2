// Groups for the reference renderer. A point is inside a shape if a ray from it crosses the shape an odd number of
// times.

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <map>

#include "render/reference.hpp"

namespace minirt::reference {
namespace {

constexpr double step = 1e-7;

using Inside = std::function<bool(const dvec3&)>;

struct Solid : Drawn {
    Inside inside = [](const dvec3&) { return false; };
    MemberRole role = MemberRole::part;
};

int crossings(const Surface& surface, dvec3 point) {
    const dvec3 direction = normalize(dvec3(0.53, -0.29, 0.71));
    int count = 0;
    for (Hit hit; (hit = surface.intersect(point, direction)).distance < never; ++count)
        point += direction * (hit.distance + step / 100);
    return count;
}

Solid solid_of(const Shape& shape, const std::vector<Surface>& surfaces) {
    if (const auto* plane = std::get_if<Plane>(&shape))
        return {{surfaces}, [plane = *plane](const dvec3& p) { return dot(p - plane.position, plane.axis) < 0; }};
    return {{surfaces}, [surfaces](const dvec3& point) {
                int count = 0;
                for (const Surface& surface : surfaces) count += surface.thin ? 0 : crossings(surface, point);
                return count % 2 == 1;
            }};
}

/// Goes on along the ray until `shows(point, direction)`.
Surface filtered(Surface surface, const std::function<bool(const dvec3&, const dvec3&)>& shows, double side) {
    surface.intersect = [whole = surface.intersect, shows, side](const dvec3& origin, const dvec3& direction) {
        for (double start = 0;;) {
            const Hit hit = whole(origin + direction * start, direction);
            if (hit.distance == never) return hit;
            start += hit.distance;
            if (shows(origin + direction * start, direction)) return Hit{start, hit.normal * side};
            start += step;
        }
    };
    return surface;
}

Solid combined(const std::vector<Solid>& members) {
    std::vector<std::pair<MemberRole, Inside>> insides;
    insides.reserve(members.size());
    for (const Solid& member : members) insides.emplace_back(member.role, member.inside);
    const auto survives = [insides](const dvec3& p) {
        return std::ranges::all_of(insides, [&](const auto& one) {
            return one.first == MemberRole::part || one.second(p) == (one.first == MemberRole::clip);
        });
    };
    Solid whole;
    whole.inside = [insides, survives](const dvec3& p) {
        return survives(p) && std::ranges::any_of(insides, [&](const auto& one) {
                   return one.first == MemberRole::part && one.second(p);
               });
    };
    const auto is_boundary = [inside = whole.inside](const dvec3& p, const dvec3& way) {
        return inside(p - step * way) != inside(p + step * way);
    };
    for (const Solid& member : members) {
        whole.lights.insert(whole.lights.end(), member.lights.begin(), member.lights.end());
        for (const Surface& surface : member.surfaces) {
            if (member.role == MemberRole::part) {
                whole.surfaces.push_back(filtered(
                    surface, [survives](const dvec3& p, const dvec3&) { return survives(p); }, 1));
            } else {
                whole.surfaces.push_back(filtered(surface, is_boundary, member.role == MemberRole::cut ? -1 : 1));
                whole.surfaces.back().thin = false;
            }
        }
    }
    return whole;
}

Solid posed(Solid solid, const Pose& pose) {
    const glm::dmat3 turn =
        mat3_cast(glm::dquat(world_up, normalize(pose.axis)) * angleAxis(glm::radians(pose.spin), world_up));
    const glm::dmat3 out{turn[0] * pose.scale.x, turn[1] * pose.scale.y, turn[2] * pose.scale.z};
    const glm::dmat3 in = inverse(out);
    const dvec3 position = pose.position;
    solid.inside = [inside = solid.inside, in, position](const dvec3& p) { return inside(in * (p - position)); };
    for (Surface& surface : solid.surfaces) {
        surface.intersect = [local = surface.intersect, in, position](const dvec3& origin, const dvec3& direction) {
            const Hit hit = local(in * (origin - position), normalize(in * direction));
            return hit.distance == never ? hit : Hit{hit.distance / length(in * direction), normalize(hit.normal * in)};
        };
        surface.centre = position + out * surface.centre;
        surface.radius *= std::max({pose.scale.x, pose.scale.y, pose.scale.z});
    }
    for (Light& light : solid.lights) {
        const auto move = [&](auto& kind) {
            if constexpr (requires { kind.position; }) kind.position = position + out * kind.position;
            if constexpr (requires { kind.direction; }) kind.direction = out * kind.direction;
        };
        std::visit(move, light);
    }
    return solid;
}

class Assembler {
  public:
    explicit Assembler(const Scene& scene) : scene_(scene) {
        for (const Surface& surface : surfaces_of(scene)) surfaces_[surface.object].push_back(surface);
    }

    /// The members of the group of this name, or with no name those of the top level.
    std::vector<Solid> members_of(const std::string& name) const {
        std::vector<Solid> members;
        const auto add = [&](const Membership& membership, const auto& make) {
            if (membership.group == name && !membership.is_hidden) members.emplace_back(make()).role = membership.role;
        };
        for (const auto& entry : surfaces_) {
            add(scene_.hierarchy.membership_of(entry.first),
                [&] { return solid_of(scene_.objects[entry.first].value_or(Object{}).shape, entry.second); });
        }
        for (const std::optional<Light>& light : scene_.lights) {
            if (light)
                add(std::visit([](const auto& kind) { return kind.membership; }, *light), [&] {
                    return Solid{{{}, {*light}}};
                });
        }
        for (const std::optional<Group>& group : scene_.groups) {
            if (group) add(group->membership, [&] { return posed(combined(members_of(group->name)), group->pose); });
        }
        for (const std::optional<Copy>& copy : scene_.copies) {
            if (copy) add(copy->membership, [&] { return posed(combined(members_of(copy->source)), copy->pose); });
        }
        return members;
    }

  private:
    const Scene& scene_;
    std::map<std::size_t, std::vector<Surface>> surfaces_;
};

}  // namespace

Drawn drawn_in(const Scene& scene) {
    Drawn all;
    for (const Solid& solid : Assembler(scene).members_of("")) {
        all.surfaces.insert(all.surfaces.end(), solid.surfaces.begin(), solid.surfaces.end());
        all.lights.insert(all.lights.end(), solid.lights.begin(), solid.lights.end());
    }
    return all;
}

}  // namespace minirt::reference
