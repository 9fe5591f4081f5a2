#pragma once

#include "render/kernel/integrator/glass_crossing.hpp"
#include "render/kernel/integrator/path/bounce_stream.hpp"
#include "render/kernel/integrator/path/surface_materials.hpp"

KERNEL_NAMESPACE_BEGIN

/// The places where a vector of paths scatter.
struct Vertex {
    Mask is_live;  ///< False where the path has ended. The rest is then finite, but means nothing.
    Int reversed_index;
    Vec3 origin;            ///< Just in front of the surface.
    Vec3 geometric_normal;  ///< Faces the ray.
    Float offset;
    Bsdf bsdf;

    // These are set only if the BSDF `has_glass`.
    Int far_medium;
    Mask is_false_hit;
    GlossyLobe highlight;

    KERNEL Mask takes_direct_light() const { return is_live && responds_to_direct_light(bsdf); }

    /// The ray that goes on from the hit of `incoming`.
    KERNEL Ray spawn_ray(const Ray& incoming, const Vec3& direction, Mask is_transmitted) const {
        Ray ray{origin, direction, 0, infinity, path_length_at_hit(incoming), false};
        if (!any(is_transmitted)) return ray;
        const Ray through =
            transmitted_ray(incoming, -geometric_normal, offset, kept_on_side(direction, -geometric_normal));
        ray.origin = select(is_transmitted, through.origin, origin);
        ray.direction = select(is_transmitted, through.direction, direction);
        ray.t_min = select(is_transmitted, through.t_min, 0);
        return ray;
    }

    /// The same for a ray to an emitter or the sky.
    KERNEL Ray spawn_light_ray(const Ray& incoming, const Vec3& direction) const {
        return spawn_ray(incoming, direction, has_rough_glass(bsdf) && dot(direction, bsdf.frame.normal) < 0.0F);
    }
};

/// `vertices[i]` is the vector that starts at ray i of a stream.
struct Vertices {
    std::array<Vertex, stream_size / lanes> vectors;

    KERNEL const Vertex& operator[](unsigned i) const { return vectors[i / lanes]; }
    KERNEL Vertex& operator[](unsigned i) { return vectors[i / lanes]; }
};

/// The stage that turns a stream's hits into vertices. Rays that missed get a distance of zero.
class VertexStage {
  public:
    KERNEL VertexStage(const PathStep& step, const Hits& hits, const HitSurfaces& surfaces)
        : step_(step), hits_(hits), surfaces_(surfaces) {}

    KERNEL_NOINLINE void run(Vertices& vertices) const {
        for (int i = 0; i < step_.size(); i += lanes) {
            Vertex& vertex = vertices[i];
            const Mask is_hit = hits_.primitive[i] != 0U;
            step_.paths.rays.t_max.set(i, select(is_hit, step_.paths.rays.t_max[i], 0));
            vertex.is_live = is_hit;
            vertex.reversed_index = step_.wave.reversed_index(step_.paths.pixel[i]);
            const Vec3 normal = place(i, is_hit, vertex);
            const BsdfInputs material = bsdf_inputs_at(step_.world(), surfaces_, i, is_hit);
            vertex.bsdf.frame = make_shading_frame(normal, -step_.paths.rays.direction[i]);
            vertex.bsdf.albedo = material.colour * material.diffuse;
            vertex.bsdf.has_glossy = vertex.bsdf.has_glass = false;
            if ((surfaces_.features & lobe_features) != 0 && any(material.opaque < 1.0F || material.specular > 0.0F))
                add_lobes(i, material, vertex);
        }
        if (step_.depth > step_.render().view.depth) end_long_paths(vertices);
    }

  private:
    /// Returns the normal to shade by.
    KERNEL Vec3 place(int i, Mask is_hit, Vertex& vertex) const {
        const Ray ray = step_.paths.rays[i];
        const Vec3 outwards = select(is_hit, surfaces_.normal[i], ray.direction);
        const Float side = -copy_sign(1, dot(outwards, ray.direction));
        const Vec3 normal = outwards * (side * inverse_sqrt(length_squared(outwards)));
        vertex.geometric_normal = normal;
        vertex.offset = offset_distance(ray);
        if (surfaces_.has_shading_geometry) vertex.offset += surfaces_.error_bound[i];
        vertex.origin = offset_origin(ray, normal, vertex.offset);
        if (!surfaces_.has_shading_geometry) return normal;
        const Vec3 to_curve = surfaces_.terminator_offset[i];
        vertex.origin = select(dot(to_curve, normal) > 0.0F, vertex.origin + to_curve, vertex.origin);
        return safe_normalize(normal + surfaces_.to_shading_normal[i] * side);
    }

    KERNEL_NOINLINE void add_lobes(int i, BsdfInputs material, Vertex& vertex) const {
        ShadingFrame frame = vertex.bsdf.frame;
        if (surfaces_.has_shading_geometry) {
            const Vec3 valid = valid_reflection_normal(frame.normal, vertex.geometric_normal, frame.view);
            frame = make_shading_frame(select(material.opaque < 1.0F || material.specular > 0.0F, valid, frame.normal),
                                       frame.view);
        }
        GlassCrossing crossing{1, 0U, Mask(false)};
        if (any(material.glass > 0.0F)) crossing = cross(i, material, vertex);
        if (any(crossing.is_false_hit)) material = without_surface(crossing.is_false_hit, material);
        vertex.bsdf = make_bsdf(frame, material, crossing.eta, surfaces_.is_thin[i]);
        if (!vertex.bsdf.has_glass) return;
        vertex.far_medium = crossing.far_medium;
        vertex.is_false_hit = crossing.is_false_hit;
        vertex.highlight = highlight_of(vertex.bsdf, material);
    }

    KERNEL GlassCrossing cross(int i, const BsdfInputs& material, const Vertex& vertex) const {
        const Mask is_glass = material.glass > 0.0F;
        const OtherMedia others = step_.world().has_overlapping_glass
                                      ? find_other_media(step_.traversal, step_.paths.rays, hits_, i,
                                                         vertex.geometric_normal, vertex.offset, is_glass)
                                      : only_air();
        const Medium own{hits_.object[i] + 1U, material.ior, surfaces_.colour[i] * material.glass};
        const GlassCrossing found =
            cross_glass(surfaces_, i, vertex.geometric_normal, step_.paths.medium[i], own, others);
        return {select(is_glass, found.eta, 1), found.far_medium, is_glass && found.is_false_hit};
    }

    /// Only false hits, which are not bounces, can have brought a path this deep.
    KERNEL_NOINLINE void end_long_paths(Vertices& vertices) const {
        const auto excess = static_cast<std::uint32_t>(step_.depth - step_.render().view.depth);
        for (int i = 0; i < step_.size(); i += lanes) {
            Vertex& vertex = vertices[i];
            vertex.is_live = vertex.is_live && (!signed_less(step_.paths.false_hits[i], excess) ||
                                                (vertex.bsdf.has_glass ? vertex.is_false_hit : Mask(false)));
        }
    }

    const PathStep& step_;
    const Hits& hits_;
    const HitSurfaces& surfaces_;
};

KERNEL_NAMESPACE_END
