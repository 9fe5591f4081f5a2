#pragma once

#include "render/kernel/shapes/triangle.hpp"

MINIRT_KERNEL_BEGIN

/// One placed copy of a model. It has no `hit`: `MeshSearch` takes rays through the model's own tree.
template <>
struct Geometry<Mesh> : Ordinary {
    const TriangleMesh& mesh;
    const ModelTree& model;
    glm::mat3 axes;
    float scale;
    Eye eye;  ///< In the model's space.

    Geometry(const Posed& posed, const Eye& outer, const World& world)
        : mesh(*world.models[posed.as<Mesh>().model].source),
          model(*world.models[posed.as<Mesh>().model].product),
          axes(posed.axes),
          scale(float(posed.as<Mesh>().scale)),
          eye((outer.position - posed.as<Mesh>().position) * posed.axes / posed.as<Mesh>().scale, outer.pixel) {}

    /// Blends what the file gives at the corners of each lane's face.
    MINIRT_STAGE void describe(Patch& patch, const Ints& faces, int i, Mask mask) const {
        const Vec3 point = into(axes, patch.point) * (1 / scale);
        Patch local(point, patch.colour);
        for (Bits pending = bits_of(mask); pending != 0;) {
            const std::uint32_t face = faces.values[i + *EachBit{pending}];
            const Mask same = mask & (faces[i] == face);
            describe_face(model.faces[face], point, same, local);
            pending &= ~bits_of(same);
        }
        patch.normal = out_of(axes, local.normal);
        patch.smooth = unit(out_of(axes, local.smooth));
        patch.has_bulge = true;
        patch.bulge = out_of(axes, local.point - point) * scale;
    }

    /// The file's texture coordinates or, without any, a globe around the model's middle.
    MINIRT_STAGE Chart chart(const Vec3& point, const Ints& faces, int i, Mask mask) const {
        const float size = scale * glm::length(mesh.high - mesh.low);
        const Vec3 unscaled = point * (1 / scale);
        Chart result = globe_chart(point - Vec3(model.tree_origin) * scale, size / 4);
        if (mesh.uvs.empty()) return result;
        Vec3 uv(0.0F);
        for (Bits pending = bits_of(mask); pending != 0;) {
            const std::uint32_t index = faces.values[i + *EachBit{pending}];
            const Mask same = mask & (faces[i] == index);
            const ModelTree::Face& face = model.faces[index];
            const Vec3 weights = weights_of(Geometry<Triangle>(face.facet, Eye({}, 0)), unscaled);
            const auto corner = [&](int n) {
                const std::int32_t at = mesh.triangles[face.triangle][n].uv;
                return at < 0 ? glm::vec3(0) : glm::vec3(mesh.uvs[at], 0);
            };
            uv = select(same, out_of({corner(0), corner(1), corner(2)}, weights), uv);
            pending &= ~bits_of(same);
        }
        return {uv.x * size, (1.0F - uv.y) * size, size, size, size / 8};
    }

  private:
    MINIRT_INLINE static Vec3 weights_of(const Geometry<Triangle>& triangle, const Vec3& point) {
        return triangle.insets(point) * Vec3(1.0F / triangle.facet.heights);
    }

    /// The point is raised to the curved surface that the normals imply, so that shadows do not show the facets.
    /// Hanika, "Hacking the shadow terminator", 2021.
    MINIRT_INLINE void describe_face(const ModelTree::Face& face, const Vec3& point, Mask mask, Patch& patch) const {
        const Geometry<Triangle> triangle(face.facet, eye);
        patch.normal = select(mask, triangle.up, patch.normal);
        const Vec3 weights = weights_of(triangle, point);
        Vec3 smooth = Vec3(triangle.up) * 1e-6F;
        Vec3 raised = point;
        for (int n = 0; n < 3; ++n) {
            const TriangleMesh::Corner corner = mesh.triangles[face.triangle][n];
            const glm::vec3 given = corner.normal < 0 ? glm::vec3(0) : mesh.normals[corner.normal];
            const float size = std::copysign(glm::length(given), glm::dot(given, triangle.up));
            const Vec3 normal = size == 0 ? triangle.up : given / size;
            const Float weight = n == 0 ? weights.x : (n == 1 ? weights.y : weights.z);
            const Vec3 from_corner = point - (dvec3(mesh.positions[corner.position]) - eye.position);
            smooth = smooth + normal * weight;
            raised = raised - normal * (weight * dot(from_corner, normal));
        }
        patch.smooth = select(mask, smooth, patch.smooth);
        patch.point = select(mask, raised, patch.point);
    }
};

MINIRT_KERNEL_END
