#include "import/meshes.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <stdexcept>

#include "format/model/mesh_positions.hpp"
#include "import/mesh_builder.hpp"

namespace minirt {
namespace {

/// One of the model's meshes, before it is built.
struct PlannedMesh {
    std::vector<MeshPart> parts;
    std::vector<glm::dmat4> instances;
};

bool is_invertible(const glm::dmat4& transform) {
    const glm::dmat3 linear(transform);
    const double volume = length(linear[0]) * length(linear[1]) * length(linear[2]);
    return std::abs(determinant(linear)) > 1e-6 * volume && volume > 1e-45 && volume < 1e45 &&
           length(transform[3]) < limits::magnitude;
}

/// The first holds all that is not shared, and may be empty.
std::vector<PlannedMesh> plan_meshes(const AssimpScene& source, std::span<const Nodes::Placement> placements,
                                     std::span<const MeshStyle> styles) {
    std::vector<PlannedMesh> planned(1);
    for (const Nodes::Placement& placement : placements) {
        const auto add_parts = [&](PlannedMesh& mesh, const glm::dmat4& transform) {
            for (const std::uint32_t i : placement.meshes)
                mesh.parts.push_back({&source.meshes[i], styles[i], transform});
        };
        PlannedMesh shared;
        for (const glm::dmat4& transform : placement.transforms) {
            if (placement.transforms.size() > 1 && is_invertible(transform)) {
                shared.instances.push_back(transform);
            } else if (glm::dmat3(transform) != glm::dmat3(0)) {  // A scale of zero hides a node.
                add_parts(planned.front(), transform);
            }
        }
        if (shared.instances.empty()) continue;
        add_parts(shared, glm::dmat4(1));
        planned.push_back(std::move(shared));
    }
    return planned;
}

void check_triangle_count(std::span<const PlannedMesh> planned, std::size_t most) {
    std::size_t count = 0;
    for (const PlannedMesh& mesh : planned) {
        for (const MeshPart& part : mesh.parts) {
            count += triangles_in(*part.mesh);
            if (count > most) throw std::runtime_error(std::string(too_many_triangles));
        }
    }
}

/// Around a few vertices of each part, which is enough to choose an origin by.
Bounds rough_bounds(std::span<const PlannedMesh> planned) {
    Bounds box = empty_bounds;
    for (const PlannedMesh& mesh : planned) {
        for (const MeshPart& part : mesh.parts) {
            const std::size_t count = part.mesh->positions.size();
            for (std::size_t i = 0; i < count; i += count / 61 + 1) {
                const glm::dmat4& transform = mesh.instances.empty() ? part.transform : mesh.instances.front();
                const dvec3 point = transform * glm::dvec4(to_glm(part.mesh->positions[i]), 1);
                if (is_within_limit(point)) extend(box, point);
            }
        }
    }
    return box.low.x <= box.high.x ? box : Bounds{};
}

Bounds box_around(const ModelData& model) {
    if (model.instances == std::vector{MeshInstance{}}) return {model.meshes[0].low, model.meshes[0].high};
    Bounds box = empty_bounds;
    for_each_hull_point(model, [&](const dvec3& point) { extend(box, point); });
    return box;
}

}  // namespace

void convert_meshes(const AssimpScene& source, std::span<const Nodes::Placement> placements,
                    std::span<const MeshStyle> styles, std::size_t most_triangles, ModelData& model) {
    std::vector<PlannedMesh> planned = plan_meshes(source, placements, styles);
    check_triangle_count(planned, most_triangles);
    model.origin = origin_for(rough_bounds(planned));
    const glm::dmat4 from_origin = translate(glm::dmat4(1), -model.origin);
    for (MeshPart& part : planned.front().parts) part.transform = from_origin * part.transform;

    for (const PlannedMesh& plan : planned) {
        TriangleMesh mesh = build_mesh(plan.parts, source);
        if (mesh.triangles.empty()) continue;
        const auto index = static_cast<std::uint32_t>(model.meshes.size());
        model.meshes.push_back(std::move(mesh));
        if (plan.instances.empty()) model.instances.push_back({index});
        for (const glm::dmat4& transform : plan.instances)
            model.instances.push_back({index, glm::dmat3(transform), dvec3(transform[3]) - model.origin});
    }
    if (model.meshes.empty()) throw std::runtime_error("it has no faces");
    const Bounds box = box_around(model);
    if (!(length(box.size()) < limits::magnitude)) throw std::runtime_error("it is larger than the limit of 1e15");
    model.low = box.low;
    model.high = box.high;
}

}  // namespace minirt
