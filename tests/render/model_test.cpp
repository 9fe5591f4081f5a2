// Models of several meshes and instances, against the same things written as shapes.

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

#include "render/brute_force.hpp"
#include "render/models.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string studio =
    "C 1,4,9 @0,0,0 60\nA 0.2 255,255,255\nL -3,9,4 0.8\nsky 200,200,255 0,0,90\n"
    "pl 0,-1.5,0 0,1,0 220,220,220 checker=60,60,60\n";

const glm::dmat3 mirror_x{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

ModelMaterial glass_of(const Colour& colour) {
    ModelMaterial glass = material_of(colour);
    glass.surface.transmit = 1;
    return glass;
}

/// Two red cubes, one of them mirrored, and a blue one.
ModelData three_cubes() {
    return {.meshes = {mesh_of(cube_obj(), 1), mesh_of(cube_obj(), 0)},
            .instances = {{0, glm::dmat3(1), {0, 0, -3}}, {1, glm::dmat3(1), {-2, 0, 0}}, {1, mirror_x, {2, 0, 0}}},
            .materials = {material_of({200, 30, 30}), material_of({30, 30, 200})}};
}

std::string three_cube_lines(const std::string& red, const std::string& blue) {
    return fmt::format("cu 0,0,-3 2 {1}\ncu -2,0,0 2 {0}\ncu 2,0,0 2 {0}\n", red, blue);
}

/// Turned, stretched, sheared and mirrored copies of two meshes, whose faces have random colours.
ModelData random_model(RandomScene& random, int instances) {
    ModelData model{.meshes = {mesh_of(globe_obj()), mesh_of(cube_obj())}, .materials = {}};
    for (int n = 0; n < 5; ++n) model.materials.push_back(material_of(round(160.0 + 95.0 * random.vector())));
    for (TriangleMesh& mesh : model.meshes) {
        mesh.materials.resize(mesh.triangles.size());
        for (std::uint32_t& material : mesh.materials) material = std::uint32_t(random.between(0, 5));
    }
    while (std::ssize(model.instances) < instances) {
        const glm::dmat3 matrix{random.vector(), random.vector(), random.vector()};
        if (std::abs(determinant(matrix)) < 0.4) continue;
        const std::uint32_t mesh = model.instances.size() % 8 == 0 ? 0 : 1;
        model.instances.push_back({mesh, matrix * (2 / std::cbrt(instances)), 3.0 * random.vector()});
    }
    return model;
}

}  // namespace

TEST_CASE("rays find the faces of a model's instances, each in its own colour") {
    for (const int instances : {1, 3, 60}) {
        RandomScene random(instances);
        const ModelData model = random_model(random, instances);
        const Scene scene = with_model("model 0.1,0.2,0 1,4,2 0.9 file=m.obj smooth=0 spin=20", model);
        const std::vector<reference::Surface> faces = reference::surfaces_of(scene);
        BruteForce expected;
        auto face = faces.begin();
        for (const MeshInstance& instance : model.instances) {
            for (const std::uint32_t material : model.meshes[instance.mesh].materials)
                expected.add(*face++, {0, convertLinearToSRGB(model.materials[material].base_colour, 2.4F), 0});
        }
        CAPTURE(instances);
        on_every_set([&] {
            World world(scene, current_kernels().bvh_width);
            check_traversal(world, expected);
            check_picture(world, expected);
        });
    }
}

TEST_CASE("a model keeps its materials, a line's attributes override them, and a mesh has one colour") {
    ModelData model = three_cubes();
    model.materials[0].surface = {.metallic = 1, .roughness = 0.2};
    const auto check = [&](const std::string& line, const std::string& red, const std::string& blue) {
        INFO(line);
        check_alike(with_model(studio + line, model), scene_from(studio + three_cube_lines(red, blue)), {}, 99.5);
    };
    check(model_line, "200,30,30 metallic=1 roughness=0.2", "30,30,200");
    check(model_line + "metallic=0", "200,30,30", "30,30,200");
    check(model_line + "reflect=0.5", "200,30,30 metallic=1 roughness=0.2 reflect=0.5", "30,30,200 reflect=0.5");
    check(model_line + "material=glass", "200,30,30 material=glass", "30,30,200 material=glass");
    check("mesh 0,0,0 0,1,0 1 9,200,9 file=m.obj", "9,200,9", "9,200,9");
}

TEST_CASE("each glass solid of a model bends rays and tints shadows, mirrored or not") {
    ModelData model = three_cubes();
    model.materials = {glass_of({255, 200, 200}), glass_of({200, 200, 255})};
    const Scene expected = scene_from(studio + three_cube_lines("255,200,200 transmit=1", "200,200,255 transmit=1"));
    check_alike(with_model(studio + model_line, model), expected, {}, 99.5);

    model.meshes[1] = mesh_of(cube_obj(0b111111));
    check_alike(with_model(studio + model_line, model), expected, {}, 99.5);
}

TEST_CASE("glass is solid if its nodes together are closed, and a sheet if they are not") {
    ModelData cube{.meshes = {square_mesh(0), square_mesh(1)},
                   .materials = {glass_of({255, 230, 200}), glass_of({255, 230, 200})}};
    for (const dvec3 way : {dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)}) {
        const glm::dmat3 turn = mat3_cast(glm::dquat(dvec3(0, 0, 1), way));
        cube.instances.push_back({0, turn, way});
        cube.instances.push_back({1, turn * glm::dmat3{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, -way});
    }
    check_alike(with_model(studio + model_line, cube), scene_from(studio + "cu 0,0,0 2 255,230,200 transmit=1"), {},
                99.5);

    ModelData panes = cube;
    panes.instances.erase(panes.instances.begin(), panes.instances.begin() + 4);
    check_alike(
        with_model(studio + model_line, panes),
        scene_from(studio + "sq 0,0,1 0,0,1 2 255,230,200 transmit=1\nsq 0,0,-1 0,0,1 2 255,230,200 transmit=1"), {},
        99.5);
}

TEST_CASE("a model is picked and outlined as one object") {
    const Scene scene = with_model(studio + model_line, three_cubes());
    on_every_set([&] {
        const Renderer renderer(scene);
        for (const dvec3 point : {dvec3(-2, 0, 1), dvec3(2, 0.5, 1), dvec3(0, 0.2, -2)}) {
            const Pick pick = renderer.pick(point + dvec3(0, 0, 5), {0, 0, -1}).value_or(Pick{});
            CHECK(pick.id.index == 1);
            CHECK(distance(pick.point, point) < 1e-4);
            CHECK(distance(pick.normal, {0, 0, 1}) < 1e-4);
        }
        View view = view_of(scene);
        view.marked = marking({{Id::Kind::object, 1}});
        const Framebuffer picture = picture_of(renderer, view);
        const Framebuffer shapes =
            picture_of(with_model("C 1,4,9 @0,0,0 60\nA 1 255,255,255\n" + model_line, three_cubes()));
        CHECK(std::ranges::count_if(picture.pixels, [](Pixel pixel) { return (pixel & mark_bit) != 0; }) ==
              std::ranges::count_if(shapes.pixels, [](Pixel pixel) { return pixel != 0; }));
    });
}

TEST_CASE("edits of a model in place give the picture of the edited scene") {
    Scene scene = with_model(studio + model_line + "\nmodel 0,3,0 0,1,0 0.5 file=m.obj metallic=1", three_cubes());
    const Scene original = scene;
    Renderer renderer(scene);
    const auto follow = [&](std::uint32_t object) {
        renderer.update(scene, std::array{Id{Id::Kind::object, object}});
        CHECK(agreement(picture_of(renderer, view_of(scene)), picture_of(scene)) > 99.9);
    };
    for (const Material& line : {Material{.base = "glass"}, Material{.base = "mirror"}, Material{}}) {
        scene.materials.push_back(line);
        scene.objects[1] =
            Object{Mesh{{0, 1, 0}, {1, 3, 0}, 0.8, 0, true, 180}, {}, std::uint32_t(scene.materials.size() - 1)};
        follow(1);
        scene.materials.back() = {.base = "metal"};
        follow(1);
    }
    scene.objects[2].reset();
    follow(2);
    for (const std::uint32_t object : {1, 2}) {
        scene.objects[object] = original.objects[object];
        follow(object);
    }
    CHECK(agreement(picture_of(renderer, view_of(scene)), picture_of(original)) > 99.9);
}
