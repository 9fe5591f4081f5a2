#include "app/window/ui/inspector_lines.hpp"

#include <cmath>

#include "app/window/actions/view_actions.hpp"

namespace minirt {
namespace {

constexpr Pixel camera_ray_colour = 0xFFFFFF;
constexpr Pixel reflected_colour = 0x50D0FF;
constexpr Pixel refracted_colour = 0x70F090;
constexpr Pixel lit_colour = 0xFFE040;
constexpr Pixel blocked_colour = 0xFF4040;
constexpr Pixel normal_colour = 0xE080FF;
constexpr Pixel frustum_colour = 0xFFA733;
constexpr Pixel node_colour = 0x40E0D0;
constexpr Pixel leaf_colour = 0xC8F050;

class LineList {
  public:
    LineList(const Workspace& workspace, const Projection& projection)
        : projection_(projection),
          reach_(workspace.reach),
          bold_(static_cast<int>(std::lround(2 * workspace.text_scale))) {}

    std::vector<ScreenLine> lines;

    void add_ray(const Probe& probe, std::size_t index, Pixel colour) {
        const ProbedRay& ray = probe.rays[index];
        add(ray.origin, end_of(ray.origin, ray.direction, ray.hit ? ray.hit->distance : HUGE_VAL), colour, bold_);
        if (!ray.hit) return;
        const ProbedHit& hit = *ray.hit;
        add(hit.point, hit.point + hit.normal * (reach_ / 20), normal_colour, bold_);
        for (const ProbedLight& light : hit.lights) {
            if (light.cosine > 0)
                add(hit.point, end_of(hit.point, light.direction, light.distance),
                    light.blocked_by ? blocked_colour : lit_colour, bold_);
        }
        if (hit.reflected) add_ray(probe, *hit.reflected, reflected_colour);
        if (hit.refracted) add_ray(probe, *hit.refracted, refracted_colour);
    }

    /// Each ray has the hue of the light that it can still carry.
    void add_paths(std::span<const PathSegment> paths) {
        for (const PathSegment& ray : paths) {
            const double most = std::max({ray.throughput.r, ray.throughput.g, ray.throughput.b, 1e-9});
            const glm::uvec3 level = sqrt(ray.throughput / most) * (255 - 100 * (1 - std::min(most, 1.0)));
            add(ray.origin, end_of(ray.origin, ray.direction, ray.distance), level.r << 16 | level.g << 8 | level.b,
                bold_);
        }
    }

    void add_frustum(const Camera& camera, const dvec2& size) {
        const Projection own(camera, size);
        const auto corner = [&](int n) {
            const dvec3 way = own.ray(size * dvec2(n == 1 || n == 2 ? 1 : 0, n / 2));
            return own.eye() + way * (reach_ / 2 / dot(way, own.axes().forward));
        };
        for (int n = 0; n < 4; ++n) {
            add(own.eye(), corner(n), frustum_colour, bold_);
            add(corner(n), corner((n + 1) % 4), frustum_colour, bold_);
        }
    }

    void add_box(const TreeBox& box) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const dvec2 side : {dvec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
                const dvec3 middle =
                    box.centre + box.half_edges[(axis + 1) % 3] * side.x + box.half_edges[(axis + 2) % 3] * side.y;
                add(middle - box.half_edges[axis], middle + box.half_edges[axis],
                    box.is_leaf ? leaf_colour : node_colour, 1);
            }
        }
    }

  private:
    /// A ray that never ends is drawn for as far as the scene is wide.
    dvec3 end_of(const dvec3& origin, const dvec3& direction, double distance) const {
        return origin + direction * (std::isinf(distance) ? 2 * reach_ : distance);
    }

    void add(const dvec3& from, const dvec3& to, Pixel colour, int width) {
        if (const auto ends = projection_.visible_part(from, to))
            lines.push_back({(*ends)[0], (*ends)[1], colour, width});
    }

    const Projection& projection_;
    double reach_;
    int bold_;
};

}  // namespace

std::vector<ScreenLine> inspector_lines(const Workspace& workspace, const Projection& projection) {
    const Inspector& inspector = workspace.inspector;
    const std::optional<InspectedPixel>& pinned = inspector.pinned;
    LineList list(workspace, projection);
    for (const TreeBox& box : inspector.tree_boxes) list.add_box(box);
    if (inspector.shows_frustum && pinned)
        list.add_frustum(pinned->place.view.camera, {pinned->place.size.width, pinned->place.size.height});
    if (inspector.shows_frustum && !pinned) list.add_frustum(home_of(workspace), workspace.size);
    if (pinned) list.add_paths(pinned->paths);
    if (pinned && pinned->paths.empty() && !pinned->probe.rays.empty())
        list.add_ray(pinned->probe, 0, camera_ray_colour);
    return std::move(list.lines);
}

}  // namespace minirt
