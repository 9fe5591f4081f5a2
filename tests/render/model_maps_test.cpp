// The maps, vertex colours and alpha of a model's materials.

#include "render/models.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string facing_square = "C 0,0,1 0,0,-1 90\nA 1 255,255,255\n" + model_line;
const std::string lit_stage =
    "C 1,2,5 @0,0,0 50\nA 0.2 255,255,255\nL -1,3,4 0.8\nsky 200,200,255 0,0,90\npl 0,0,-1 0,0,1 0,0,255\n";

TextureImage even_image(Texel texel) {
    return texture_of(2, 2, [=](int, int) { return texel; });
}

ModelData square_of(const ModelMaterial& material, const TextureImage& image = even_image(~0U)) {
    return {.meshes = {square_mesh()}, .materials = {material}, .images = {image}};
}

TextureMap channel(TextureMap::Channel which) { return {.channel = which}; }

}  // namespace

TEST_CASE("factors are linear, colour maps and vertex colours are sRGB, and they multiply in linear light") {
    on_every_set([&] {
        // sRGB 188 is 0.503, 137 is 0.25 and 99 is 0.125.
        ModelData model = square_of({.base_colour = glm::vec3(0.5F)}, even_image(0xFFBCBCBC));
        CHECK(middle_red(picture_of(with_model(facing_square, model))) == 188);
        model.materials[0].base_colour_map = TextureMap{};
        CHECK(middle_red(picture_of(with_model(facing_square, model))) == 137);
        model.meshes[0].colours.values.assign(4, 0xFFBCBCBC);
        CHECK(middle_red(picture_of(with_model(facing_square, model))) == Approx(99.5).margin(1));

        ModelData ramp = square_of({.base_colour = glm::vec3(1)});
        ramp.meshes[0].colours.values = {0xFF000000, 0xFFFF0000, 0xFFFF0000, 0xFF000000};
        CHECK(middle_red(picture_of(with_model(facing_square, ramp), {9, 9})) == 188);
    });
}

TEST_CASE("emission has its own colour and map, and the line's emit takes its place") {
    const ModelData model = square_of(
        {.base_colour = {0, 0, 1}, .emission = {0.5F, 0, 0}, .emission_map = TextureMap{}}, even_image(0xFFBCBCBC));
    const std::string dark = "C 0,0,1 0,0,-1 60\n" + model_line;
    on_every_set([&] {
        CHECK(coverage(picture_of(with_model(dark, model)), 0x890000) == 100);
        CHECK(coverage(picture_of(with_model(dark + "emit=1", model)), 0x0000FF) == 100);
    });
}

TEST_CASE("metal, roughness and transmission maps are data") {
    ModelMaterial material = material_of({250, 200, 90});
    material.surface = {.specular = 1, .transmit = 0.5, .metallic = 1, .roughness = 0.5};
    material.transmission_map = channel(TextureMap::Channel::red);
    material.roughness_map = channel(TextureMap::Channel::green);
    material.metallic_map = channel(TextureMap::Channel::blue);
    check_alike(
        with_model(lit_stage + model_line, square_of(material, even_image(0xFFCC9966))),
        scene_from(lit_stage + "sq 0,0,0 0,0,1 2 250,200,90 specular=1 transmit=0.4 metallic=0.4 roughness=0.3"),
        {.samples = 4});
}

TEST_CASE("a map follows its transform and its wrap modes") {
    ModelMaterial material{.base_colour = glm::vec3(1), .base_colour_map = TextureMap{}};
    const TextureImage ramps =
        texture_of(256, 256, [](int x, int y) { return opaque_alpha | x << 16 | (255 - y) << 8; });
    // The pixel is at u = 0.75 and v = 0.25, and the transform takes that to 1.25 and -0.375.
    const glm::mat3x2 transform{{0, -1}, {2, 0}, {0.75F, 0.375F}};
    using enum TextureMap::Wrap;
    for (const auto& [wrap_u, wrap_v, u, v] :
         {std::tuple{repeat, clamp, 0.25, 0.0}, {clamp, mirror, 1.0, 0.375}, {mirror, repeat, 0.75, 0.625}}) {
        material.base_colour_map = {0, transform, wrap_u, wrap_v};
        const Scene scene = with_model(facing_square, square_of(material, ramps));
        on_every_set([&, expected = 255.0 * dvec3(u, v, 0)] {
            CHECK(distance(dvec3(levels_of(picture_of(scene, {258, 258}).row(193)[193])), expected) < 2);
        });
    }
}

TEST_CASE("a normal map is mirrored with its node, which stays right side out") {
    const ModelMaterial material{.base_colour = glm::vec3(1), .normal_map = TextureMap{}};
    ModelData model = square_of(material, even_image(0xFFCC99E3));
    const auto lit = [&](const char* sun) {
        return middle_red(
            picture_of(with_model(fmt::format("C 0,0,1 0,0,-1 9\nsun {} 1\n{}", sun, model_line), model)));
    };
    for (const double x : {1, -1}) {
        model.instances = {{0, glm::dmat3{{x, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
        on_every_set([&] {
            CHECK(lit("-0.6,0,-0.8") == Approx(255 * (0.6 * 0.6 * x + 0.8 * 0.777)).margin(2));
            CHECK(lit("0,-0.6,-0.8") == Approx(255 * (0.6 * 0.2 + 0.8 * 0.777)).margin(2));
        });
    }
}

TEST_CASE("a model's bump map is the relief that a line's is") {
    const auto relief = [](int x, int y) { return opaque_alpha | (x * x + 7 * y) / 5 * 0x010101; };
    const ModelMaterial material{
        .base_colour = glm::vec3(1),
        .bump_map = TextureMap{.wrap_u = TextureMap::Wrap::clamp, .wrap_v = TextureMap::Wrap::clamp}};
    const std::string stage = "C 0,0,3 0,0,-1 30\nsun -1,-1,-0.4 1\n";
    check_alike(with_model(stage + model_line, square_of(material, texture_of(32, 32, relief))),
                with_texture(stage + "sq 0,0,0 0,0,1 2 255,255,255 bump=t.ppm", 32, 32, relief), {}, 99.5);
}

TEST_CASE("alpha is ignored, cut off or blended, in shadows too") {
    ModelMaterial material = material_of({255, 0, 0});
    material.alpha = 0.5F;
    material.alpha_map = channel(TextureMap::Channel::alpha);
    using enum ModelMaterial::AlphaMode;
    for (const auto& [mode, cutoff, opacity] :
         {std::tuple{opaque, 0.5F, 1.0}, {mask, 0.35F, 1.0}, {mask, 0.45F, 0.0}, {blend, 0.5F, 0.4}}) {
        material.alpha_mode = mode;
        material.alpha_cutoff = cutoff;
        ModelData model = square_of(material, even_image(0xCCFFFFFF));
        const auto level = [&](const std::string& text) {
            return middle_red(picture_of(with_model(text + model_line, model), {3, 3, 256})) / 255.0;
        };
        CAPTURE(mode, cutoff);
        on_every_set([&, opacity = opacity] {
            const std::string seen = "C 0.5,0,5 0,0,-1 1\nA 1 255,255,255\n";
            model.instances = {{}};
            CHECK(level(seen) == Approx(opacity).margin(0.01));
            CHECK(level("C 0.5,0,-1 0,0,-1 1\nsun 0,0,-1 1\npl 0,0,-2 0,0,1 255,0,0\n") ==
                  Approx(1 - opacity).margin(0.01));
            model.instances.push_back({0, glm::dmat3(1), {0, 0, 1}});
            CHECK(level(seen) == Approx(opacity * (2 - opacity)).margin(0.05));
        });
    }
}

TEST_CASE("cut-out leaves have the outlines, reflections and shadows of their solid parts") {
    ModelMaterial leaf = material_of({30, 200, 30});
    leaf.alpha_mode = ModelMaterial::AlphaMode::mask;
    leaf.alpha_map = TextureMap{.wrap_v = TextureMap::Wrap::clamp, .channel = TextureMap::Channel::alpha};
    RandomScene random(1);
    // Each twig is a row of leaves, whose top halves are holes.
    ModelData cut = square_of(leaf, texture_of(2, 64, [](int, int y) { return y < 32 ? 0 : ~0U; }));
    TriangleMesh& twig = cut.meshes[0];
    for (int n = 4; n < 80; ++n) {
        twig.positions.push_back(twig.positions[n - 4] + glm::vec3(0.1F, 0, 0.3F));
        twig.uvs.values.push_back(twig.uvs.values[n - 4]);
        twig.high = max(twig.high, twig.positions.back());
        if (n % 4 == 0) twig.triangles.insert(twig.triangles.end(), {{n, n + 1, n + 2}, {n, n + 2, n + 3}});
    }
    for (int n = 0; n < 40; ++n)
        cut.instances.push_back(
            {0, 0.4 * glm::dmat3{random.vector(), random.vector(), random.vector()}, 3.0 * random.vector()});
    ModelData trimmed = cut;
    trimmed.materials = {material_of({30, 200, 30})};
    for (glm::vec3& position : trimmed.meshes[0].positions) position.y = std::min(position.y, 0.0F);
    const std::string text =
        random.stage() + "L 3,12,2 0.8\nsp -4,0,0 4 9,9,9 reflect=1\nsp 4,0,0 4 9,9,9 reflect=1\n" + model_line;
    check_alike(with_model(text, cut), with_model(text, trimmed), {}, 99.7);
}
