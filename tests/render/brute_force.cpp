#include "render/brute_force.hpp"

#include <glm/matrix.hpp>
#include <set>

#include "render/pictures.hpp"

namespace minirt::testing {
namespace {

bool is_same_hit(const TestResult& a, const TestResult& b) {
    if (a.is_hit != b.is_hit) return false;
    return !a.is_hit || (a.object == b.object && std::abs(a.distance - b.distance) < 1e-3F * (1 + b.distance) &&
                         std::abs(dot(a.normal, b.normal)) > 0.999F && distance(a.colour, b.colour) < 1e-3F);
}

/// A ray that grazes an edge, or ends on a surface, may fall either way, and not the same way in both queries.
bool is_acceptable(const TestResult& result, const TestRay& ray, const BruteForce& expected, RandomScene& random) {
    bool hit_matches = false;
    bool transmittance_matches = false;
    for (int attempt = 0; attempt < 64; ++attempt) {
        const dvec3 origin = dvec3(ray.origin) + (attempt == 0 ? 0 : 1e-4) * random.vector();
        const TestResult nearby = expected.trace(origin, normalize(dvec3(ray.direction)), ray.t_max);
        hit_matches |= is_same_hit(result, nearby);
        transmittance_matches |= distance(result.transmittance, nearby.transmittance) < 2e-3F;
        if (hit_matches && transmittance_matches) return true;
    }
    return false;
}

/// At least the matrix's largest singular value, and within 4% of it.
double greatest_stretch(const glm::dmat3& matrix) {
    glm::dmat3 power = transpose(matrix) * matrix;
    for (int squaring = 0; squaring < 4; ++squaring) power *= power;
    return std::pow(power[0][0] + power[1][1] + power[2][2], 1.0 / 32);
}

std::string to_string(const glm::vec3& v) { return fmt::format("{},{},{}", v.x, v.y, v.z); }

std::string to_string(const TestResult& r) {
    return fmt::format("hit {} of object {} at {}, normal {}, colour {}, transmittance {}", r.is_hit, r.object,
                       r.distance, to_string(r.normal), to_string(r.colour), to_string(r.transmittance));
}

}  // namespace

BruteForce::BruteForce(const Scene& scene) {
    for (const reference::Surface& surface : reference::surfaces_of(scene)) {
        const Object object = scene.objects[surface.object].value_or(Object{});
        add(surface, {std::uint32_t(surface.object), dvec3(object.colour) / 255.0,
                      scene.resolved_material(object.material).transmit});
    }
}

void BruteForce::add(const reference::Surface& surface, const Attributes& attributes) {
    surfaces_.push_back(surface);
    attributes_.push_back(attributes);
    shape_count_ = std::max(shape_count_, surface.object + 1);
}

void BruteForce::add(const BruteForce& child, const InstanceRecord& instance, double transmit) {
    const glm::dmat3 to_parent = instance.to_parent;
    const double stretch = greatest_stretch(to_parent);
    const std::size_t first_shape = shape_count_;
    for (std::size_t i = 0; i < child.surfaces_.size(); ++i) {
        const reference::Surface& inner = child.surfaces_[i];
        const auto intersect = [local = inner.intersect, to_local = inverse(to_parent), position = instance.position](
                                   const dvec3& origin, const dvec3& direction) {
            const reference::Hit hit = local(to_local * (origin - position), normalize(to_local * direction));
            return reference::Hit{hit.distance / length(to_local * direction), normalize(hit.normal * to_local)};
        };
        Attributes attributes = child.attributes_[i];
        if (instance.overrides_attributes) attributes = {0, instance.attributes.colour, transmit};
        attributes.object = instance.attributes.object;
        add({intersect, instance.position + to_parent * inner.centre, stretch * inner.radius, inner.thin,
             first_shape + inner.object},
            attributes);
    }
}

TestResult BruteForce::trace(const dvec3& origin, const dvec3& direction, double t_max) const {
    TestResult result{.transmittance = glm::vec3(1)};
    std::set<std::size_t> crossed;
    for (const reference::SurfaceHit& hit : all_hits(surfaces_, origin, direction)) {
        if (hit.distance > t_max) break;
        const auto& [object, colour, transmit] = attributes_[hit.surface - surfaces_.data()];
        if (!result.is_hit) result = {true, float(hit.distance), object, hit.normal, colour, result.transmittance};
        if (crossed.insert(hit.surface->object).second || transmit == 0) result.transmittance *= colour * transmit;
    }
    return result;
}

std::vector<TestRay> random_rays(RandomScene& random, Spread spread, int count) {
    constexpr int rays_per_cone = 96;
    std::vector<TestRay> rays;
    dvec3 from{};
    dvec3 to{};
    for (int i = 0; i < count; ++i) {
        if (i % rays_per_cone == 0 || spread == Spread::scattered) {
            from = 7.0 * random.vector();
            to = 3.0 * random.vector();
        }
        const dvec3 start = spread == Spread::from_a_point ? from : from + 0.5 * random.vector();
        dvec3 way = (spread == Spread::from_a_point ? to + 0.5 * random.vector() : to) - start;
        if (spread == Spread::parallel) {
            way = dvec3(0);
            way[i / rays_per_cone % 3] = from[i / rays_per_cone % 3] < 0 ? 7 : -7;
        }
        const bool ends = spread == Spread::to_a_point || i % 3 == 0;
        rays.push_back(
            {spread == Spread::parallel ? 0.5 * start : start, normalize(way), ends ? float(length(way)) : 1000});
    }
    return rays;
}

std::vector<TestResult> trace(const World& world, std::vector<TestRay> rays) {
    const RenderContext context(world, {.camera = {{1, 2, 3}, {0, 0, -1}}, .samples = 1}, 640, 480);
    for (TestRay& ray : rays) ray.origin = dvec3(ray.origin) - context.origin.position;
    std::vector<TestResult> results(rays.size());
    current_kernels().trace(context, rays, results);
    return results;
}

void check_traversal(const World& world, const BruteForce& expected, int seed) {
    RandomScene random(seed);
    std::ptrdiff_t hits = 0;
    for (const Spread spread : {Spread::from_a_point, Spread::to_a_point, Spread::parallel, Spread::scattered}) {
        const std::vector<TestRay> rays = random_rays(random, spread, 301 + 100 * effort);
        const std::vector<TestResult> results = trace(world, rays);
        hits += std::ranges::count(results, true, &TestResult::is_hit);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const TestRay& ray = rays[i];
            if (is_acceptable(results[i], ray, expected, random)) continue;
            FAIL_CHECK(fmt::format("seed {}, spread {}, ray {} from {} along {} up to {}\ngave {}\nnot  {}", seed,
                                   int(spread), i, to_string(ray.origin), to_string(ray.direction), ray.t_max,
                                   to_string(results[i]),
                                   to_string(expected.trace(ray.origin, ray.direction, ray.t_max))));
            break;
        }
    }
    CHECK(hits > 20);
}

void check_picture(World& world, const BruteForce& expected) {
    const Scene stage = scene_from("C 3,2,9 @0,0,0 50\nL -4,7,6 0.7");
    const dvec3 light(-4, 7, 6);
    world.ambient = {0.3};
    world.lights = World(stage, current_kernels().bvh_width).lights;
    const RenderContext context(world, view_of(stage), tile_size, tile_size);
    Framebuffer picture(tile_size, tile_size);
    current_kernels().render_tile(context, {0, 0}, picture);

    Framebuffer wanted(tile_size, tile_size);
    const dvec3 eye = context.view.camera.position;
    for (int i = 0; i < tile_size * tile_size; ++i) {
        const glm::vec2 place = glm::vec2(glm::ivec2(i % tile_size, i / tile_size)) - (tile_size - 1) / 2.0F;
        const dvec3 direction = normalize(dvec3(context.forward + place.x * context.right + place.y * context.down));
        const TestResult hit = expected.trace(eye, direction, 1000);
        const dvec3 normal = faceforward(dvec3(hit.normal), direction, dvec3(hit.normal));
        const dvec3 point = eye + direction * double{hit.distance} + 1e-5 * normal;
        const dvec3 to_light = normalize(light - point);
        const bool is_lit = hit.is_hit && !expected.trace(point, to_light, distance(light, point)).is_hit;
        const double brightness = 0.3 + (is_lit ? 0.7 * std::max(dot(normal, to_light), 0.0) : 0);
        const glm::uvec3 level(round(255 * brightness * dvec3(hit.colour)));
        wanted.pixels[i] = level.r << 16 | level.g << 8 | level.b;
    }
    CHECK(coverage(wanted, 0) < 98);
    CHECK(agreement(picture, wanted) >= 99.8);
}

}  // namespace minirt::testing
