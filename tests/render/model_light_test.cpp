// Models in the path tracer.

#include <numbers>

#include "render/models.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

struct Measured {
    dvec3 mean{};
    double deviation = 0;  ///< Of the pixels' red.
};

Measured path_traced(const Scene& scene, int depth, int samples) {
    View view = view_of(scene, {.samples = samples, .depth = depth, .mode = DisplayMode::path});
    view.denoises = false;
    const Renderer renderer(scene);
    RenderPasses passes = renderer.make_passes(view, 16, 16);
    REQUIRE(renderer.add_samples(view, passes, {0, samples}));
    const auto count = static_cast<double>(passes.pixel_count());
    Measured result;
    for (std::size_t pixel = 0; pixel < passes.pixel_count(); ++pixel)
        result.mean += dvec3(passes.colour[pixel]) / count;
    for (const float red : passes.colour.channel[0]) result.deviation += std::pow(red - result.mean.r, 2) / count;
    result.deviation = std::sqrt(result.deviation);
    return result;
}

/// The fraction of a matte point's view that a parallel rectangle takes, if one corner is at unit height above it.
double form_factor(double x, double y) {
    const auto part = [](double a, double b) { return a / std::hypot(1, a) * std::atan(b / std::hypot(1, a)); };
    return (part(x, y) + part(y, x)) / (2 * std::numbers::pi);
}

}  // namespace

TEST_CASE("the glowing parts of a model's instances are aimed at, and give their light") {
    // The left half of the map is black. Two small squares, one mirrored, together glow from x = -0.1 to 0.1.
    const ModelMaterial glowing{
        .base_colour = {}, .emission = {40, 20, 0}, .emission_map = TextureMap{.wrap_u = TextureMap::Wrap::clamp}};
    const auto scaled = [](double x) { return glm::dmat3{{x, 0, 0}, {0, 0.1, 0}, {0, 0, 1}}; };
    const ModelData model{
        .meshes = {square_mesh(1), square_mesh(0)},
        .instances = {{0, scaled(0.1), {-0.1, 0, 1}}, {0, scaled(-0.1), {0.1, 0, 1}}, {1, scaled(1), {0, 0, 2}}},
        .materials = {ModelMaterial{}, glowing},
        .images = {texture_of(256, 1, [](int x, int) { return x < 128 ? opaque_alpha : ~0U; })}};
    const std::string floor = "C 0,0,0.5 0,0,-1 1\npl 0,0,0 0,0,1 255,255,255\n" + model_line;
    on_every_set([&] {
        const Measured lit = path_traced(with_model(floor, model), 0, 64);
        CHECK(lit.mean.r == Approx(40 * 4 * form_factor(0.1, 0.1)).epsilon(0.02));
        CHECK(lit.mean.g == Approx(lit.mean.r / 2));
        CHECK(lit.deviation < 0.25 * lit.mean.r);
        CHECK(path_traced(with_model(floor + "emit=0", model), 0, 4).mean == dvec3(0));
    });
}

TEST_CASE("a model's maps and alpha give the path tracer the surface that a line's numbers do") {
    ModelMaterial material = material_of({250, 200, 90});
    material.surface = {.specular = 1, .transmit = 0.5, .metallic = 1, .roughness = 0.5};
    material.transmission_map = {.channel = TextureMap::Channel::red};
    material.roughness_map = {.channel = TextureMap::Channel::green};
    material.metallic_map = {.channel = TextureMap::Channel::blue};
    ModelData model{.meshes = {square_mesh()},
                    .materials = {material},
                    .images = {texture_of(1, 1, [](int, int) { return 0xFFCC9966; })}};
    const std::string stage = "C 0,0,3 0,0,-1 10\nsun 0,-0.3,-1 1\nsky 200,200,255 0,0,90\n";
    const Scene shape =
        scene_from(stage + "sq 0,0,0 0,0,1 2 250,200,90 specular=1 transmit=0.4 metallic=0.4 roughness=0.3");
    const dvec3 expected = path_traced(shape, 2, 16).mean;
    CHECK(distance(path_traced(with_model(stage + model_line, model), 2, 16).mean, expected) < 0.01 * length(expected));

    model.materials[0].alpha_mode = ModelMaterial::AlphaMode::blend;
    model.materials[0].alpha = 0.25F;
    const dvec3 blended = mix(path_traced(scene_from(stage), 2, 16).mean, expected, 0.25);
    CHECK(distance(path_traced(with_model(stage + model_line, model), 2, 64).mean, blended) < 0.02 * length(blended));
}
