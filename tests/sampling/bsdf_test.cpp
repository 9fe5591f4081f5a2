// Each way of scattering, against its own pdf and against the formulas of glTF 2.0's Appendix B.

#include "render/kernel/material/bsdf.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/trigonometric.hpp>

#include "sampling/chi_squared.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

struct Surface {
    const char* name;
    float opaque = 0;
    float metal = 0;
    float mirror = 0;
    float glass = 0;
    float specular = 0;
    float roughness = 0.6F;
    float eta = 1;
    bool is_thin = false;
};

const std::vector<Surface> surfaces{{.name = "matte", .opaque = 1},
                                    {.name = "plastic", .opaque = 1, .specular = 1, .roughness = 0.4F},
                                    {.name = "metal", .metal = 1},
                                    {.name = "roughest metal", .metal = 1, .roughness = 1},
                                    {.name = "mirror", .mirror = 1},
                                    {.name = "glass from outside", .glass = 1, .roughness = 0.8F, .eta = 1 / 1.5F},
                                    {.name = "glass from inside", .glass = 1, .eta = 1.5F},
                                    {.name = "thin glass", .glass = 1, .eta = 1 / 1.5F, .is_thin = true},
                                    {"everything", 0.4F, 0.2F, 0.1F, 0.3F, 0.5F, 0.7F, 0.5F}};

vec3 at_angle(float degrees) { return {std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)), 0}; }

kernel::Bsdf bsdf_of(const Surface& s, float degrees, const vec3& colour = vec3(1)) {
    const kernel::BsdfInputs inputs{colour, s.opaque,   s.metal, s.mirror,    s.glass,
                                    1,      s.specular, 1.5F,    s.roughness, s.roughness};
    return make_bsdf(kernel::make_shading_frame(vec3(0, 1, 0), at_angle(degrees)), inputs, s.eta,
                     kernel::Mask(s.is_thin));
}

/// The specular BRDF of Appendix B, times the cosine, for a normal of +y.
double gltf_specular(double roughness, const vec3& view, const vec3& light) {
    const double a2 = std::pow(roughness, 4);
    const double cos_half = normalize(view + light).y;
    const double distribution = a2 / (glm::pi<double>() * std::pow(cos_half * cos_half * (a2 - 1) + 1, 2));
    const double visibility = 0.5 / (light.y * std::sqrt(a2 + (1 - a2) * view.y * view.y) +
                                     view.y * std::sqrt(a2 + (1 - a2) * light.y * light.y));
    return distribution * visibility * light.y;
}

}  // namespace

TEST_CASE("the chi-squared test tells a wrong pdf") {
    const auto cosine = [](Random& random) {
        return first_lane(sample_cosine_hemisphere(vec3(0, 1, 0), random.point()));
    };
    CHECK(follows_pdf(cosine, [](const vec3& d) { return std::max(d.y, 0.0F) / kernel::pi; }));
    CHECK_FALSE(
        follows_pdf(cosine, [](const vec3& d) { return 1.05F * std::pow(std::max(d.y, 0.0F), 1.1F) / kernel::pi; }));
}

TEST_CASE("a BSDF's samples follow its pdf") {
    for (const Surface& surface : surfaces) {
        for (const float degrees : {20.0F, 70.0F}) {
            INFO(surface.name << " at " << degrees);
            const kernel::Bsdf bsdf = bsdf_of(surface, degrees, {0.9F, 0.6F, 0.3F});
            const auto sample = [&](Random& random) -> std::optional<vec3> {
                const kernel::BsdfSample found = sample_bsdf(bsdf, random.number(), random.point());
                if (first_lane(found.weight).r == 0) return std::nullopt;
                return first_lane(found.direction);
            };
            CHECK(
                follows_pdf(sample, [&](const vec3& direction) { return first_lane(eval_bsdf(bsdf, direction).pdf); }));
        }
    }
}

TEST_CASE("a white surface sends on all its light, at any roughness and angle") {
    for (Surface surface : surfaces) {
        for (const float roughness : {0.0F, 0.1F, 0.5F, 1.0F}) {
            for (const float degrees : {0.0F, 43.0F, 85.0F}) {
                INFO(surface.name << " of roughness " << roughness << " at " << degrees);
                surface.roughness = roughness;
                const kernel::Bsdf bsdf = bsdf_of(surface, degrees);
                constexpr int samples = 8000;
                Random random;
                double sum = 0;
                for (int n = 0; n < samples; ++n)
                    sum += first_lane(sample_bsdf(bsdf, (float(n) + 0.5F) / samples, random.point()).weight).r;
                CHECK(sum / samples == Approx(1).margin(0.035));
            }
        }
    }
}

TEST_CASE("metal and a coat follow glTF's formulas, where roughness hides little") {
    const vec3 gold(1, 0.77F, 0.34F);
    for (const float roughness : {0.1F, 0.25F}) {
        for (const float degrees : {10.0F, 45.0F, 65.0F}) {
            const vec3 view = at_angle(degrees);
            const vec3 light = normalize(at_angle(-degrees - 4) + vec3(0, 0, 0.03F));
            const double specular = gltf_specular(roughness, view, light);
            const double schlick = std::pow(1 - dot(view, normalize(view + light)), 5);
            INFO(roughness << " at " << degrees);
            const vec3 metal =
                first_lane(eval_bsdf(bsdf_of({.metal = 1, .roughness = roughness}, degrees, gold), light).value);
            CHECK(metal.b == Approx(specular * (gold.b + (1 - gold.b) * schlick)).epsilon(0.01));
            const Surface plastic{.opaque = 1, .specular = 1, .roughness = roughness};
            CHECK(first_lane(eval_bsdf(bsdf_of(plastic, degrees, vec3(0)), light).value).b ==
                  Approx(specular * (0.04 + 0.96 * schlick)).epsilon(0.001));
        }
    }
}

TEST_CASE("a plain surface is exactly Lambert's") {
    const vec3 value = first_lane(eval_bsdf(bsdf_of({.opaque = 1}, 80, vec3(0.3F)), at_angle(-60)).value);
    CHECK(value.g == Approx(0.3 * 0.5 / glm::pi<double>()));
}

TEST_CASE("a bent normal never mirrors a ray into its surface") {
    Random random;
    const vec3 up(0, 1, 0);
    for (int n = 0; n < 2000; ++n) {
        const kernel::Vec3 view = sample_spherical_cap(up, 0.999F, random.point());
        const kernel::Vec3 normal = valid_reflection_normal(sample_spherical_cap(up, 1, random.point()), up, view);
        REQUIRE(first_lane(dot(normal, view)) > 0);
        REQUIRE(first_lane(reflect(-view, normal)).y > 0);
    }
}
