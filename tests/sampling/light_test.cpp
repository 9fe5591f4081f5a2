// Each way of aiming at light, against its own pdf.

#include <fmt/format.h>

#include "minirt/format/load.hpp"
#include "render/kernel/accel/light_tree.hpp"
#include "render/kernel/light/sky_light.hpp"
#include "render/world/panorama_distribution.hpp"
#include "sampling/chi_squared.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

using Distance = std::function<std::optional<float>(const vec3& direction)>;

/// `distance` says where a ray from the origin first meets the emitter's stand-in, if it does.
bool follows_own_pdf(const kernel::Emitters& emitter, const Distance& distance) {
    bool agrees = true;
    const auto pdf = [&](const vec3& direction) {
        const std::optional<float> t = distance(direction);
        return t ? first_lane(emitter_pdf(emitter, direction, *t)) : 0;
    };
    const auto sample = [&](Random& random) {
        const kernel::EmitterSample found = sample_emitter(emitter, random.point());
        const float expected = pdf(first_lane(found.direction));
        agrees = agrees && (expected == 0 || first_lane(found.pdf) == Approx(expected).epsilon(1e-3));
        return first_lane(found.direction);
    };
    return follows_pdf(sample, pdf) && agrees;
}

}  // namespace

TEST_CASE("rays aimed at a sphere follow their pdf, from outside and inside") {
    const vec3 centre(1, 0.5F, -2);
    for (const float radius : {1.5F, 3.0F}) {
        CHECK(follows_own_pdf({centre, emitter_sphere, vec3(0), vec3(0), vec3(radius)}, [&](const vec3& d) {
            const bool hits = length(centre) < radius || (dot(centre, d) > 0 && length(cross(centre, d)) < radius);
            return hits ? std::optional(1.0F) : std::nullopt;
        }));
    }
}

TEST_CASE("rays aimed at a triangle follow their pdf") {
    const vec3 a(-1, 0.3F, -1);
    const vec3 ab(3, 0.2F, 0.1F);
    const vec3 ac(0.5F, 1, 2);
    CHECK(follows_own_pdf({a, emitter_triangle, ab, ac, vec3(0)}, [&](const vec3& d) {
        const vec3 solved = inverse(mat3(d, -ab, -ac)) * a;
        const bool hits = std::min({solved.x, solved.y, solved.z, 1 - solved.y - solved.z}) > 0;
        return hits ? std::optional(solved.x) : std::nullopt;
    }));
}

TEST_CASE("rays aimed at a box follow their pdf, whichever faces show") {
    const mat3 axes(vec3(0.6F, 0.8F, 0), vec3(-0.8F, 0.6F, 0), vec3(0, 0, 1));
    for (const vec3 half : {vec3(1, 0.6F, 0.8F), vec3(3, 0.6F, 0.8F), vec3(1, 0, 2)}) {
        const vec3 centre(1.3F, -1, 1.2F);
        CHECK(follows_own_pdf({axes * centre, emitter_box, axes[0], axes[1], half}, [&](const vec3& d) {
            const vec3 low = min((centre - half) / (d * axes), (centre + half) / (d * axes));
            const vec3 high = max((centre - half) / (d * axes), (centre + half) / (d * axes));
            const float enter = std::max({low.x, low.y, low.z});
            return enter > 0 && enter <= std::min({high.x, high.y, high.z}) ? std::optional(enter) : std::nullopt;
        }));
    }
}

TEST_CASE("rays aimed at a panorama follow their pdf, however it is turned") {
    TextureImage image(40, 20);
    for (int n = 0; n < 800; ++n) image.texels[n] = 0x010101U * (n % 40 * 5 + n / 40 * 3);
    const PanoramaDistribution table(image);
    for (const EnvironmentData& sky : {EnvironmentData{}, EnvironmentData{.is_mirrored = true, .turn = 0.3F}}) {
        CHECK(follows_pdf(
            [&](Random& random) {
                return first_lane(sample_panorama(sky, table.cdf.data(), table.columns, random.point()).direction);
            },
            [&](const vec3& d) {
                return first_lane(panorama_pdf(table.cdf.data(), table.columns, kernel::panorama_uv(sky, d), d));
            }));
    }
}

TEST_CASE("the light tree chooses each emitter as often as it says, and all that are in sight") {
    constexpr int count = 70;
    Random random;
    std::string text = "C 0,0,0 0,0,-1 50\n";
    for (int n = 0; n < count; ++n)
        text += fmt::format("sp {},{},{} 0.2 255,255,255 emit={}\n", 9 * random.number(), 9 * random.number(),
                            9 * random.number(), 1 + n % 5);
    const World world(parse_scene(text).scene, kernel::bvh_width);
    const EmitterTable table(world);
    REQUIRE(table.emitters.size() == count);
    const kernel::LightTree tree(table);
    const vec3 point(0.4F, -1, 0.2F);
    const vec3 normal(0, 1, 0);

    constexpr int samples = 200 * kernel::stream_size;
    std::vector<int> counts(count);
    kernel::EmitterChoices choices{};
    for (int first = 0; first < samples; first += kernel::stream_size) {
        for (int i = 0; i < kernel::stream_size; ++i) {
            choices.point.set(i, point);
            choices.normal.set(i, normal);
            choices.probability.set(i, 1.0F);
            choices.random.set(i, (float(first + i) + 0.5F) / samples);
        }
        tree.choose(choices, kernel::stream_size);
        for (int i = 0; i < kernel::stream_size; ++i)
            counts[choices.emitter.values[i]] += choices.probability.values[i] > 0 ? 1 : 0;
        if (const float said = choices.probability.values[0]; said > 0)
            CHECK(said == Approx(tree.probability_of(choices.emitter.values[0], point, normal)).epsilon(1e-4));
    }
    for (std::uint32_t n = 0; n < count; ++n) {
        CHECK(counts[n] == Approx(samples * tree.probability_of(n, point, normal)).margin(2));
        CHECK((counts[n] > 0 || table.emitters[n].position.y < point.y));
    }
}
