#include "render/models.hpp"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

namespace minirt::testing {

TriangleMesh mesh_of(const std::string& obj, std::uint32_t material) {
    TriangleMesh mesh = with_mesh("mesh 0,0,0 0,1,0 1 9,9,9 file=m.obj", obj).models[0].contents->meshes[0];
    mesh.materials = {material};
    return mesh;
}

TriangleMesh square_mesh(std::uint32_t material) {
    return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .triangles = {{0, 1, 2}, {0, 2, 3}},
            .low = {-1, -1, 0},
            .high = {1, 1, 0},
            .uvs = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
            .materials = {material}};
}

ModelMaterial material_of(const Colour& colour) { return {.base_colour = convertSRGBToLinear(colour / 255.0F)}; }

Scene with_model(const std::string& text, ModelData model) {
    if (model.instances.empty()) {
        for (std::uint32_t mesh = 0; mesh < model.meshes.size(); ++mesh) model.instances.push_back({mesh});
    }
    model.low = glm::vec3(std::numeric_limits<float>::max());
    model.high = -model.low;
    for (const MeshInstance& instance : model.instances) {
        for (const glm::vec3& position : model.meshes[instance.mesh].positions) {
            const glm::vec3 point = instance.translation + instance.linear * dvec3(position);
            model.low = min(model.low, point);
            model.high = max(model.high, point);
        }
    }
    Scene scene = scene_from(text, {{"m.obj", cube_obj()}, {"t.ppm", "P6\n1 1\n255\nabc"}});
    model.has_materials = true;
    scene.models[0].contents = std::make_shared<const ModelData>(std::move(model));
    return scene;
}

}  // namespace minirt::testing
