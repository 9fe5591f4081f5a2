// What the world can hold but a scene file cannot yet say: nested instances, and faces with their own materials.

#include <glm/matrix.hpp>

#include "render/assets.hpp"
#include "render/brute_force.hpp"
#include "render/world/mesh.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Builds a world from aggregates, and a flat list of the same surfaces beside each.
class InstancedWorld {
  public:
    struct Part {
        std::uint32_t aggregate;
        BruteForce surfaces;
        double scale = 1;  ///< From the surfaces' coordinates to the aggregate's.
    };

    /// The world starts with the scene's materials, and none of its objects.
    InstancedWorld(const Scene& scene, int seed) : scene_(scene), world_(scene, width_), random_(seed) {
        world_.root = Aggregate(width_);
    }

    /// The scene's objects.
    Part shapes() {
        Aggregate aggregate(width_);
        ObjectTable().build(scene_, {world_.materials, {}}, aggregate);
        for (const MaterialData& material : world_.materials) aggregate.features |= material.features;
        return {add(std::move(aggregate)), BruteForce(scene_)};
    }

    /// Each face gets a random colour, and the material of one of the scene's objects.
    Part coloured_mesh(const Scene& with_one_mesh) {
        std::vector<PrimitiveAttributes> faces;
        BruteForce surfaces;
        for (const reference::Surface& face : reference::surfaces_of(with_one_mesh)) {
            const std::uint32_t material = random_.one_of(scene_.objects).value_or(Object{}).material;
            faces.push_back({random_colour(), material, 0});
            surfaces.add(face, {0, faces.back().colour, scene_.resolved_material(material).transmit});
        }
        Aggregate aggregate =
            aggregate_of(with_one_mesh.models[0].contents->meshes[0], width_, faces, world_.materials);
        const double scale = aggregate.mesh_scale;
        return {add(std::move(aggregate)), surfaces, scale};
    }

    /// Copies of a part at about half its size. With `overrides`, every other one overrides its colours and materials.
    Part group(const Part& part, int count, bool overrides) {
        Aggregate aggregate(width_);
        const BruteForce surfaces = fill(aggregate, part, count, overrides);
        return {add(std::move(aggregate)), surfaces};
    }

    void check(const Part& part, int count, bool overrides) {
        const BruteForce expected = fill(world_.root, part, count, overrides);
        check_traversal(world_, expected);
        if ((world_.root.features & feature_transmission) == 0) check_picture(world_, expected);
    }

  private:
    std::uint32_t add(Aggregate aggregate) {
        world_.models.aggregates.push_back(std::move(aggregate));
        return world_.models.aggregates.size() - 1;
    }

    glm::vec3 random_colour() { return round(160.0 + 95.0 * random_.vector()) / 255.0; }

    /// Turned, stretched and sheared. Half of them mirror.
    glm::dmat3 random_transform() {
        for (;;) {
            const glm::dmat3 matrix{random_.vector(), random_.vector(), random_.vector()};
            if (std::abs(determinant(matrix)) > 0.4) return 0.8 * matrix;
        }
    }

    BruteForce fill(Aggregate& aggregate, const Part& part, int count, bool overrides) {
        const std::uint32_t opaque = scene_.objects[0].value_or(Object{}).material;
        BruteForce surfaces;
        for (int n = 0; n < count; ++n) {
            InstanceRecord instance{.to_parent = random_transform(),
                                    .position = 2.0 * random_.vector(),
                                    .aggregate = part.aggregate,
                                    .attributes = {random_colour(), opaque, std::uint32_t(n)},
                                    .overrides_attributes = overrides && n % 2 == 1};
            surfaces.add(part.surfaces, instance);
            instance.to_parent /= part.scale;
            aggregate.insert(instance, world_.models.aggregates[part.aggregate]);
        }
        return surfaces;
    }

    int width_ = current_kernels().bvh_width;
    const Scene& scene_;
    World world_;
    RandomScene random_;
};

const std::string opaque_materials = "sp 0,0,0 1 9,9,9\nsp 1,0,0 1 9,9,9 shininess=9\n";
const std::string glass_materials = "sp 2,0,0 1 9,9,9 transmit=0.9\nsp 3,0,0 1 9,9,9 transmit=0.5\n";
const std::string one_mesh = "mesh 0,0,0 0,1,0 1 9,9,9 file=m.obj";

}  // namespace

TEST_CASE("instances of shapes nest three deep under any affine transform") {
    for (int seed = 0; seed < 1 + effort / 4; ++seed) {
        for (const int depth : {1, 2, 3}) {
            RandomScene random(seed);
            std::string text =
                opaque_materials + random.lines(30, analytic_shapes, 1.5, {"", depth == 2 ? "transmit=F" : ""});
            const Scene scene =
                scene_from(text + random.lines(70, {"tr P N N C"}, 1) + random.line("torus P D 2 0.5 C"));
            CAPTURE(seed, depth);
            on_every_set([&] {
                InstancedWorld world(scene, seed);
                InstancedWorld::Part part = world.shapes();
                for (int level = 1; level < depth; ++level) part = world.group(part, 2, seed == 0);
                world.check(part, 3, seed == 0);
            });
        }
    }
}

TEST_CASE("a mesh's faces keep their own colours and materials, unless an instance overrides them") {
    const Scene mesh = with_mesh(one_mesh);
    for (const std::string& materials : {opaque_materials, opaque_materials + glass_materials}) {
        const Scene scene = scene_from(materials);
        for (const int depth : {1, 3}) {
            CAPTURE(materials, depth);
            on_every_set([&] {
                InstancedWorld world(scene, depth);
                InstancedWorld::Part part = world.coloured_mesh(mesh);
                for (int level = 1; level < depth; ++level) part = world.group(part, 2, level == 1);
                world.check(part, depth == 1 ? 20 : 3, true);
            });
        }
    }
}
