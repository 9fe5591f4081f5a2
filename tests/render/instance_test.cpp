// Nested instances under transforms that mirror and shear, as the nodes of a model's file may.

#include <glm/matrix.hpp>

#include "render/brute_force.hpp"
#include "render/pictures.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Builds a world from aggregates, and a flat list of the same surfaces beside each.
class InstancedWorld {
  public:
    struct Part {
        std::uint32_t aggregate;
        BruteForce surfaces;
    };

    /// The world starts with the scene's materials, and none of its objects.
    InstancedWorld(const Scene& scene, int seed) : scene_(scene), world_(scene, width_), random_(seed) {
        world_.root = Aggregate(width_);
    }

    /// The scene's objects.
    Part shapes() { return {add(World(scene_, width_).root), BruteForce(scene_)}; }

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
        std::vector<InstanceRecord> instances;
        for (int n = 0; n < count; ++n) {
            const InstanceRecord instance{.to_parent = random_transform(),
                                          .position = 2.0 * random_.vector(),
                                          .aggregate = part.aggregate,
                                          .attributes = {random_colour(), opaque, std::uint32_t(n)},
                                          .overrides_attributes = overrides && n % 2 == 1};
            surfaces.add(part.surfaces, instance);
            instances.push_back(instance);
        }
        aggregate = aggregate_of(instances, world_.models.aggregates, width_);
        return surfaces;
    }

    int width_ = current_kernels().bvh_width;
    const Scene& scene_;
    World world_;
    RandomScene random_;
};

const std::string opaque_materials = "sp 0,0,0 1 9,9,9\nsp 1,0,0 1 9,9,9 shininess=9\n";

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
