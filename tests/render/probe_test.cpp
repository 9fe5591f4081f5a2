// What a probe reports, against the reference renderer and against the picture.

#include <glm/trigonometric.hpp>

#include "render/assets.hpp"
#include "render/random_scene.hpp"
#include "render/reference.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr Resolution probed_size{80, 70};

Probe probe_of(const Scene& scene, glm::ivec2 pixel, Resolution size = probed_size) {
    return Renderer(scene).probe(view_of(scene), size, pixel);
}

/// Holds each number of a probe against one that is worked out in double precision from the scene.
class ProbeJudge {
  public:
    explicit ProbeJudge(const Scene& scene) : scene_(scene), surfaces_(reference::surfaces_of(scene)) {}

    bool accepts(const Probe& probe) const {
        const Camera camera = view_of(scene_).camera;
        const auto [right, up, forward] = reference::basis_of(camera.direction, 0);
        const glm::dvec2 place =
            (glm::dvec2(probe.pixel) + 0.5 - glm::dvec2(probed_size.width, probed_size.height) / 2.0) *
            (2 * std::tan(glm::radians(camera.fov / 2)) / probed_size.width);
        return accepts_ray(probe, 0, camera.position, normalize(forward + place.x * right - place.y * up));
    }

  private:
    static bool is_near(const dvec3& a, const dvec3& b, double tolerance) { return distance(a, b) <= tolerance; }

    bool accepts_ray(const Probe& probe, std::size_t index, const dvec3& origin, const dvec3& direction) const {
        const ProbedRay& ray = probe.rays[index];
        if (!is_near(ray.origin, origin, 1e-3 * (1 + length(origin))) || !is_near(ray.direction, direction, 1e-3))
            return false;
        const std::vector<reference::SurfaceHit> hits =
            reference::all_hits(surfaces_, origin + 1e-6 * direction, direction);
        if (hits.empty() || !ray.hit) return hits.empty() && !ray.hit;
        const ProbedHit& hit = *ray.hit;
        const Object object = scene_.objects[hits[0].surface->object].value_or(Object{});
        const dvec3 point = origin + direction * (hits[0].distance + 1e-6);
        const dvec3 normal = faceforward(hits[0].normal, direction, hits[0].normal);
        const dvec3 albedo = dvec3(object.colour) * (1 - scene_.materials[object.material].reflect);
        const double tolerance = (index == 0 ? 1e-5 : 2e-3) * (hits[0].distance + length(origin));
        return hit.object.index == hits[0].surface->object && std::abs(hit.distance - hits[0].distance) < tolerance &&
               is_near(hit.point, point, tolerance) && is_near(hit.normal, normal, index == 0 ? 1e-4 : 5e-3) &&
               is_near(hit.ambient, 0.2 * albedo, 0.01) && hit.lights.size() == scene_.lights.size() &&
               std::ranges::all_of(
                   hit.lights, [&](const ProbedLight& light) { return accepts_light(light, point, normal, albedo); }) &&
               (!hit.reflected || index > 0 || accepts_ray(probe, *hit.reflected, point, reflect(direction, normal)));
    }

    bool accepts_light(const ProbedLight& seen, const dvec3& point, const dvec3& normal, const dvec3& albedo) const {
        const auto light = std::get<PointLight>(scene_.lights[seen.light.index].value_or(Light{}));
        const dvec3 direction = normalize(light.position - point);
        const double cosine = dot(direction, normal);
        const std::vector<reference::SurfaceHit> hits =
            reference::all_hits(surfaces_, point + 1e-7 * normal, direction);
        std::optional<Id> blocker;
        if (cosine > 0 && !hits.empty() && hits[0].distance < distance(light.position, point))
            blocker = Id{Id::Kind::object, static_cast<std::uint32_t>(hits[0].surface->object)};
        const dvec3 adds =
            albedo * dvec3(light.colour) / 255.0 * light.brightness * (blocker ? 0 : std::max(cosine, 0.0));
        return std::abs(seen.cosine - cosine) < 3e-3 && seen.blocked_by == blocker && is_near(seen.adds, adds, 0.7);
    }

    const Scene& scene_;
    std::vector<reference::Surface> surfaces_;
};

dvec3 sum_of_terms(const Probe& probe) {
    dvec3 sum{};
    for (const ProbedRay& ray : probe.rays) {
        sum += ray.weight * (ray.hit ? ray.hit->ambient : ray.sky);
        if (!ray.hit) continue;
        for (const ProbedLight& light : ray.hit->lights) sum += ray.weight * light.adds;
    }
    return min(sum, 255.0);
}

}  // namespace

TEST_CASE("a probe's numbers match the reference on random scenes") {
    on_every_set([] {
        int accepted = 0;
        for (int seed = 0; seed < 2 * effort; ++seed) {
            RandomScene random(seed);
            const std::string stage = random.stage();
            const Scene scene = scene_from(stage + "L 3,9,4 0.6 255,200,90\nL -6,2,1 0.5\n" +
                                           random.lines(25, analytic_shapes, 3, {"", "reflect=0.5"}));
            const Renderer renderer(scene);
            const ProbeJudge judge(scene);
            for (int n = 0; n < 50; ++n) {
                const glm::ivec2 pixel(random.between(0, probed_size.width), random.between(0, probed_size.height));
                accepted += judge.accepts(renderer.probe(view_of(scene), probed_size, pixel)) ? 1 : 0;
            }
        }
        // A ray that grazes an edge may fall on either side.
        CHECK(accepted >= 99 * effort);
    });
}

TEST_CASE("a probe's terms add up to its colour, which is the picture's") {
    on_every_set([] {
        for (int seed = 0; seed < effort; ++seed) {
            RandomScene random(seed);
            const std::string text =
                random.scene(20, analytic_shapes, 4,
                             {"", "material=glass", "material=metal", "material=plastic", "lamp=0.2", "emit=F"});
            const Scene scene = scene_from(text + (seed % 2 == 0 ? "sky day fog=40" : ""));
            const Renderer renderer(scene);
            const Framebuffer picture = picture_of(renderer, view_of(scene), {probed_size.width, probed_size.height});
            for (int n = 0; n < 30; ++n) {
                const glm::ivec2 pixel(random.between(0, probed_size.width), random.between(0, probed_size.height));
                const Probe probe = renderer.probe(view_of(scene), probed_size, pixel);
                INFO("seed " << seed << " at " << pixel.x << "," << pixel.y);
                CHECK(distance(dvec3(levels_of(probe.colour)), dvec3(levels_of(picture.row(pixel.y)[pixel.x]))) < 2);
                CHECK(distance(sum_of_terms(probe), dvec3(levels_of(probe.colour))) < 2);
            }
        }
    });
}

TEST_CASE("a probe follows a ray through glass by Snell's law, and a shadow ray to what blocks it behind glass") {
    const Scene scene = scene_from(
        "C 0,3,4 0,-3,-4 10\nsun 0,-1,0 1\nbox 0,-1,0 0,1,0 99 2 99 255,255,255 transmit=1\npl 0,-5,0 0,1,0 255,0,0\n"
        "sp 0,9,-5 3 9,9,9\n");
    const Probe probe = probe_of(scene, {1, 1}, {3, 3});
    const ProbedHit top = probe.rays[0].hit.value_or(ProbedHit{});
    const ProbedRay inside = probe.rays[top.refracted.value_or(0)];
    CHECK(inside.direction.z == Approx(-0.8 / 1.5));
    CHECK(inside.weight.g + probe.rays[top.reflected.value_or(0)].weight.g == Approx(1));
    const ProbedHit floor =
        probe.rays[inside.hit.value_or(ProbedHit{}).refracted.value_or(0)].hit.value_or(ProbedHit{});
    REQUIRE(floor.lights.size() == 1);
    CHECK(floor.lights[0].blocked_by == Id{Id::Kind::object, 2});
}

TEST_CASE("a sheaf's paths start through its pixel, and each ray starts where the last ended") {
    const Scene scene = scene_from("C 0,0,0 0,0,-1 90\nsp 0,0,0 10 200,200,200\nL 0,0,0 1");
    const std::vector<PathSegment> segments =
        Renderer(scene).probe_paths(view_of(scene, {.depth = 3}), {200, 100}, {150, 77});
    std::map<int, dvec3> ends;
    for (const PathSegment& segment : segments) {
        CHECK(distance(segment.origin, ends[segment.path]) < 1e-3);
        ends[segment.path] = segment.origin + segment.direction * segment.distance;
        CHECK(length(ends[segment.path]) == Approx(5));
        if (segment.depth == 0)
            CHECK(distance(segment.direction / -segment.direction.z, dvec3(0.505, -0.275, -1)) < 0.0071);
    }
    CHECK(ends.size() == 16);
    CHECK(segments.size() > 3 * ends.size());
}

TEST_CASE("the tree's boxes hold every object, level by level, and go on into a mesh") {
    const Scene scene = with_mesh("sp 9,0,0 2 9,9,9\nmesh 0,5,0 1,1,0 2 9,9,9 file=m.obj");
    const Renderer renderer(scene);
    CHECK(renderer.tree_boxes(0, 99).size() == 1);
    const std::vector<TreeBox> objects = renderer.tree_boxes(1, 99);
    REQUIRE(objects.size() == 2);
    const TreeBox ball = objects[objects[0].is_leaf ? 0 : 1];
    CHECK(distance(ball.centre, dvec3(9, 0, 0)) < 1e-4);
    CHECK(ball.half_edges[1].y == Approx(1).epsilon(1e-4));
    CHECK(renderer.tree_boxes(2, 99).size() > 2);
    for (const TreeBox& box : renderer.tree_boxes(2, 99)) CHECK(distance(box.centre, dvec3(0, 5, 0)) < 2);
    CHECK(renderer.tree_boxes(2, 2).size() == 2);
    CHECK(renderer.tree_boxes(30, 99).empty());
}
