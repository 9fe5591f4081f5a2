#include "minirt/edit/contact.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

namespace minirt {
namespace {

/// Enough to find the legs under a table top. Whether a thing is standing is asked on every step of a key, with fewer.
constexpr int landing_rays = 1024;
constexpr int standing_rays = 256;

/// The error of a ray's hit, as a fraction of the size of the thing that it was cast from.
constexpr double hit_error = 1e-5;

/// Columns at right angles, of which the second is `up`.
glm::dmat3 axes_with_up(const dvec3& up, double spin = 0) { return transform_of({.axis = up, .spin = spin}).linear; }

/// Casts rays from one thing, which has a box, and passes through it.
class ContactFinder {
  public:
    ContactFinder(const Arrangement& thing, const Bounds& bounds, const RayCast& cast)
        : thing_(thing), bounds_(bounds), cast_(cast) {}

    /// A gap this small counts as touching.
    double margin() const { return 0.02 * bounds_.size().y + 1e-3 * length(bounds_.size()); }
    bool touches(const std::optional<Contact>& contact) const { return contact && std::abs(contact->gap) <= margin(); }

    /// The surface that faces a ray along `way`, which starts `lead` past the middle.
    std::optional<Contact> along(const dvec3& way, double lead) const {
        const std::optional<SurfacePoint> hit = cast_(bounds_.centre() + way * lead, way, thing_.ids());
        if (!hit || dot(hit->normal, way) > -0.5) return std::nullopt;
        return Contact{*hit, dot(bounds_.centre() - hit->point, hit->normal) - depth_towards(thing_, hit->normal)};
    }

    /// The one under its middle, unless another under its footprint is higher.
    std::optional<Contact> beneath(int rays) const {
        const std::optional<Contact> middle = along(-world_up, bounds_.size().y / 2 - margin());
        if (touches(middle)) return middle;
        const std::optional<SurfacePoint> highest = highest_beneath(rays);
        if (!highest) return middle;
        const bool is_above_middle =
            !middle || dot(highest->point - middle->surface.point, middle->surface.normal) > margin() / 10;
        if (!is_above_middle) return middle;
        return Contact{{highest->id, highest->point, world_up}, bounds_.low.y - highest->point.y};
    }

    /// A surface that passes through it, facing against `way`.
    std::optional<Contact> sunk_along(const dvec3& way) const {
        const std::optional<Contact> contact = along(way, -0.98 * depth_towards(thing_, way));
        return contact && contact->gap < 0 ? contact : std::nullopt;
    }

  private:
    /// The footprint is taken to be a polygon of 16 sides, drawn in a little so that neighbours are not landed on.
    std::optional<SurfacePoint> highest_beneath(int rays) const {
        std::array<std::pair<glm::dmat3, Bounds>, 4> outlines;
        for (double spin = 0; auto& [axes, box] : outlines) {
            axes = axes_with_up(world_up, spin += 22.5);
            box = thing_.bounds(axes).value_or(bounds_);
        }
        std::optional<SurfacePoint> highest;
        for (int ray = 0; ray < rays; ++ray) {
            // Roberts's R2 sequence: even, but with no rows for a thin leg to stand between.
            dvec3 origin = bounds_.low + bounds_.size() * fract(0.5 + ray * 1.0 * dvec3(0.7548776662, 0, 0.5698402910));
            origin.y = bounds_.low.y + margin();
            const auto covers = [&](const std::pair<glm::dmat3, Bounds>& outline) {
                const dvec3 outside =
                    abs(origin * outline.first - outline.second.centre()) - 0.48 * outline.second.size();
                return outside.x <= 0 && outside.z <= 0;
            };
            if (!std::ranges::all_of(outlines, covers)) continue;
            const std::optional<SurfacePoint> hit = cast_(origin, -world_up, thing_.ids());
            if (hit && (!highest || hit->point.y > highest->point.y)) highest = hit;
        }
        return highest;
    }

    const Arrangement& thing_;
    Bounds bounds_;
    const RayCast& cast_;
};

/// Down first, and then the other ways along the axes of the group that the thing is in.
std::vector<dvec3> ways_from(const Arrangement& thing) {
    std::vector<dvec3> ways{-world_up};
    const glm::dmat3 axes = to_scene(thing.editor().scene(), thing.ids().front()).linear;
    for (int axis = 0; axis < 3; ++axis) ways.insert(ways.end(), {-normalize(axes[axis]), normalize(axes[axis])});
    return ways;
}

Changes moved_by_rays(const Arrangement& thing, const dvec3& offset) {
    return thing.moved(offset, hit_error * (length(thing.bounds().value_or(Bounds{}).size()) + length(offset)));
}

}  // namespace

double depth_towards(const Arrangement& thing, const dvec3& normal) {
    return dot(thing.bounds().value_or(Bounds{}).centre(), normal) -
           thing.bounds(axes_with_up(normal)).value_or(Bounds{}).low.y;
}

std::optional<Contact> landing_of(const Arrangement& thing, const RayCast& cast) {
    const std::optional<Bounds> bounds = thing.bounds();
    if (!bounds) return std::nullopt;
    const ContactFinder finder(thing, *bounds, cast);
    const std::optional<Contact> beneath = finder.beneath(landing_rays);
    const std::optional<Contact> sunk = finder.touches(beneath) ? std::nullopt : finder.sunk_along(-world_up);
    return sunk ? sunk : beneath;
}

bool is_standing(const Arrangement& thing, const RayCast& cast) {
    const std::optional<Bounds> bounds = thing.bounds();
    if (!bounds) return false;
    const ContactFinder finder(thing, *bounds, cast);
    return finder.touches(finder.beneath(standing_rays));
}

std::optional<Contact> contact_of(const Arrangement& thing, const RayCast& cast, const dvec3& eye) {
    const std::optional<Bounds> bounds = thing.bounds();
    if (!bounds) return std::nullopt;
    const ContactFinder finder(thing, *bounds, cast);
    const std::optional<Contact> beneath = finder.beneath(landing_rays);
    if (finder.touches(beneath)) return beneath;
    const std::vector<dvec3> ways = ways_from(thing);
    // What it is sunk in comes before what it touches, since a new duplicate touches its original.
    for (const dvec3& way : ways) {
        // A face is also met from inside its solid, with the opposite normal.
        const std::optional<Contact> sunk = finder.sunk_along(way);
        if (sunk && !finder.touches(sunk) && dot(eye - sunk->surface.point, sunk->surface.normal) > 0) return sunk;
    }
    for (const dvec3& way : ways) {
        if (const std::optional<Contact> beside = finder.along(way, -finder.margin()); finder.touches(beside))
            return beside;
    }
    return beneath;
}

Changes dropped(const Arrangement& thing, const Contact& contact) {
    return moved_by_rays(thing, world_up * (-contact.gap / contact.surface.normal.y));
}

Changes half_sunk(const Arrangement& thing, const Contact& contact) {
    const dvec3& normal = contact.surface.normal;
    return moved_by_rays(thing, -normal * (contact.gap + depth_towards(thing, normal)));
}

std::optional<Changes> centred(const Arrangement& thing, const Contact& contact) {
    const std::optional<Bounds> own = thing.bounds();
    const std::optional<Bounds> other = Arrangement(thing.editor(), {&contact.surface.id, 1}).bounds();
    if (!own || !other) return std::nullopt;
    const dvec3 offset = other->centre() - own->centre();
    return moved_by_rays(thing, offset - contact.surface.normal * dot(offset, contact.surface.normal));
}

}  // namespace minirt
