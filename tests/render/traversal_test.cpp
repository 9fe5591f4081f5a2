#include "render/assets.hpp"
#include "render/brute_force.hpp"
#include "render/random_edits.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::vector<std::string> opaque_or_glass{"", "", "transmit=F"};

World world_of(const Scene& scene) { return {scene, current_kernels().bvh_width}; }

void check_traversal(const Scene& scene, int seed = 0) {
    const BruteForce expected(scene);
    on_every_set([&] { check_traversal(world_of(scene), expected, seed); });
}

}  // namespace

TEST_CASE("traversal finds what brute force does among spheres") {
    for (const int count : {3, 17, 500 * effort}) {
        check_traversal(scene_from(RandomScene(count).lines(count, {"sp P S C"}, count < 99 ? 5 : 0.4)));
        check_traversal(
            scene_from(RandomScene(count).lines(count, {"sp P S C"}, count < 99 ? 5 : 0.6, opaque_or_glass)));
    }
}

TEST_CASE("traversal finds what brute force does among loose triangles") {
    for (const int count : {63, 64, 500 * effort}) {
        const double size = count < 99 ? 3 : 0.6;
        const Scene scene = scene_from(RandomScene(count).lines(count, {"tr P N N C"}, size));
        CHECK((world_of(scene).root.triangles.slot_count() > 0) == (count >= 64));
        check_traversal(scene);
        check_traversal(scene_from(RandomScene(count).lines(count, {"tr P N N C"}, size, opaque_or_glass)));
    }
}

TEST_CASE("traversal finds what brute force does among mixed shapes and meshes") {
    for (int seed = 0; seed < (effort + 1) / 2; ++seed) {
        RandomScene random(seed);
        std::string text = random.scene(300, analytic_shapes, 1, opaque_or_glass);
        text += random.lines(100, {"tr P N N C"}, 1, opaque_or_glass);
        text += random.lines(6, {"mesh P D S C file=m.obj spin=A", "torus P D 2 S C"}, 1.5, opaque_or_glass);
        check_traversal(with_mesh(text), seed);
    }
}

TEST_CASE("traversal finds what brute force does after edits") {
    on_every_set([] {
        for (int seed = 0; seed < (effort + 2) / 3; ++seed) {
            RandomScene random(seed);
            Scene scene = scene_from(random.lines(300, {"sp P S C", "tr P N N C", "cu P D S C"}, 1.5));
            World world = world_of(scene);
            for (const int count : {1, 30, 500}) {
                std::vector<Id> changed(count);
                for (Id& id : changed) id = edit_at_random(scene, random);
                // Two planes in one place would be a tie.
                for (const Id id : changed) {
                    const bool is_plane =
                        id.kind == Id::Kind::object && scene.objects[id.index] &&
                        std::holds_alternative<Plane>(scene.objects[id.index].value_or(Object{}).shape);
                    if (is_plane)
                        std::get<Plane>(scene.objects[id.index].value().shape).position.y = random.between(-9, -5);
                }
                world.update(scene, changed);
                CAPTURE(count);
                check_traversal(world, BruteForce(scene), seed);
            }
        }
    });
}

TEST_CASE("a rejected hit lets a ray go on to the next") {
    RandomScene random(1);
    const std::vector<std::string> shapes{"sp P S C", "tr P N N C", "tr P N N C", "cy P D S S C"};
    const std::string solid = random.lines(200, shapes, 1.5, opaque_or_glass);
    std::string transparent = random.lines(200, shapes, 2, {"texture=t.ppm", "texture=t.ppm transmit=F"});
    transparent += random.lines(3, {"mesh P D S C file=m.obj", "pl P D C", "torus P D 3 1 C"}, 3, {"texture=t.ppm"});
    const Scene scene = with_texture(solid + transparent, 2, 2, [](int, int) { return 0x00FFFFFF; });
    on_every_set([&] { check_traversal(world_of(scene), BruteForce(scene_from(solid))); });
}

TEST_CASE("no ray leaves a closed mesh, even through an edge or a corner") {
    const Scene mesh = with_mesh("mesh 0,0,0 0,1,0 1 9,9,9 file=m.obj");
    const Scene loose = scene_from(globe("tr {},{},{} {},{},{} {},{},{} 9,9,9\n"));
    const TriangleMesh& faces = mesh.models[0].contents->meshes[0];
    RandomScene random(1);
    std::vector<TestRay> rays;
    for (int i = 0; i < 5000 * effort; ++i) {
        const auto& face = random.one_of(faces.triangles);
        const dvec3 target = mix(faces.positions[face[i % 3]], faces.positions[face[(i + 1) % 3]],
                                 i % 2 == 0 ? 0 : float(random.between(0, 1)));
        const dvec3 origin = 0.55 * random.vector();
        rays.push_back({origin, normalize(target - origin), 9});
    }
    const auto leaks = [](const TestResult& result) { return !result.is_hit || result.transmittance != glm::vec3(0); };
    on_every_set([&] {
        CHECK(std::ranges::count_if(trace(world_of(mesh), rays), leaks) == 0);
        CHECK(std::ranges::count_if(trace(world_of(loose), rays), leaks) == 0);
    });
}

TEST_CASE("nothing is hit in an empty world") {
    RandomScene random(1);
    on_every_set([&] {
        const auto results = trace(world_of(Scene{}), random_rays(random, Spread::scattered, 99));
        CHECK(std::ranges::all_of(results,
                                  [](const TestResult& r) { return !r.is_hit && r.transmittance == glm::vec3(1); }));
    });
}
