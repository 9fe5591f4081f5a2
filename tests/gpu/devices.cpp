#include "gpu/devices.hpp"

#include "render/models.hpp"
#include "render/pass_channels.hpp"

namespace minirt::testing {

void check_paths_like_cpu(const Renderer& renderer, const View& view) {
    RenderPasses expected = passes_of(renderer, view, 27, 18);
    RenderPasses found = passes_of(renderer, on_gpu(view), 27, 18);
    CHECK(length(mean_of(expected.colour)) > 0.005);
    for (int channel = 0; channel < pass_count; ++channel) {
        const Channel& theirs = *channels_of(expected)[channel];
        if (theirs.empty()) continue;
        INFO("channel " << channel);
        // One sample can decide a mean of squares, and a normal's may be near zero.
        const double tolerance = channel == pass_luminance_squared ? 0.1 : 0.02;
        const double mean = mean_of(theirs);
        CHECK(std::abs(mean_of(*channels_of(found)[channel]) - mean) <= tolerance * std::abs(mean) + 3e-4);
    }
}

void check_paths_like_cpu(const Scene& scene) {
    const Renderer renderer(scene);
    View view = path_view_of(scene, {.samples = 21});
    view.denoises = true;  // It limits fireflies, and takes rays straight through glass.
    check_paths_like_cpu(renderer, view);
}

void check_paths_like_cpu(const std::string& text) {
    INFO(text.substr(0, 3000));
    check_paths_like_cpu(scene_from(text));
}

std::function<Texel(int x, int y)> speckles(bool has_alpha) {
    return [has_alpha](int x, int y) {
        const Texel alpha = has_alpha ? std::array{255U, 150U, 0U}[(x / 2 + y / 3) % 3] : 255U;
        return alpha << 24 | (x * 37 + y * 11) % 256 << 16 | (x * 13 + y * 59) % 256 << 8 | (128 + x * y % 128);
    };
}

ModelData sampler_model() {
    ModelData model;
    model.images = {texture_of(16, 12, speckles(false)), texture_of(12, 12, speckles(true))};
    model.materials.assign(6, material_of({230, 200, 160}));
    model.materials[0].base_colour_map = model.materials[0].normal_map = TextureMap{.image = 0};
    model.materials[1].base_colour_map = TextureMap{.image = 1};
    model.materials[1].alpha_map = TextureMap{.image = 1, .channel = TextureMap::Channel::alpha};
    model.materials[1].alpha_mode = ModelMaterial::AlphaMode::blend;
    model.materials[2].surface.metallic = 1;
    model.materials[2].metallic_map = model.materials[2].roughness_map = model.materials[2].bump_map =
        TextureMap{.image = 0};
    model.materials[3].emission = glm::vec3(3, 2, 1);
    model.materials[3].emission_map = TextureMap{.image = 0};
    model.materials[4].surface.transmit = 1;
    model.materials[4].surface.roughness = 0;
    for (std::uint32_t material = 0; material < 4; ++material) model.meshes.push_back(square_mesh(material));
    model.meshes.push_back(mesh_of(globe_obj(), 4));
    TriangleMesh& painted = model.meshes.emplace_back(mesh_of(cube_obj(), 5));
    for (std::size_t n = 0; n < painted.positions.size(); ++n)
        painted.colours.values.push_back(speckles(false)(int(3 * n), int(n)));
    for (std::uint32_t n = 0; n < 12; ++n) {
        const glm::dmat3 linear(n < 6 ? 1 : -0.8, 0.2, 0.1 * n, 0, 1.1, 0.3, -0.2, 0, 0.7);
        model.instances.push_back(
            {.mesh = n % 6, .linear = linear, .translation = {2.2 * (n % 4) - 3, 2 * std::floor(n / 4.0) - 2, n % 3}});
    }
    return model;
}

}  // namespace minirt::testing
