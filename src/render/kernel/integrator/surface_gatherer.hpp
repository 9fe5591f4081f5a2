#pragma once

#include "render/kernel/accel/cuts.hpp"
#include "render/kernel/accel/surface.hpp"
#include "render/kernel/accel/traversal_context.hpp"
#include "render/kernel/integrator/hit_surfaces.hpp"

KERNEL_NAMESPACE_BEGIN

/// Fills `HitSurfaces`, one kind of primitive at a time.
class SurfaceGatherer {
  public:
    /// `is_camera` says that the rays come straight from it.
    KERNEL SurfaceGatherer(const TraversalContext& traversal, const RayStream& rays, const Hits& hits, bool is_camera,
                           HitSurfaces& surfaces)
        : traversal_(traversal),
          context_(*traversal.render),
          rays_(rays),
          hits_(hits),
          is_camera_(is_camera),
          surfaces_(surfaces) {}

    KERNEL_NOINLINE void gather_all() const {
        surfaces_.any_hit = surfaces_.any_in_tree = surfaces_.has_shading_geometry = false;
        surfaces_.features = 0;
        surfaces_.misses.clear();
        IntColumn keys;
        const bool has_triangles = context_.world.root.triangles.slot_count() > 0;
        for (int i = 0; i < rays_.size && has_triangles; i += lanes)
            keys.set(i, select(is_kind(hits_.primitive[i], RefKind::triangles),
                               Primitive::of(Primitive::triangles_tag, 0).ref, hits_.primitive[i]));
        PrimitiveRuns alike;
        for (PrimitiveRuns runs(has_triangles ? keys : hits_.primitive, rays_.size); runs.size() > 0;) {
            const Primitive first = runs[0].primitive;
            runs.take_one_kind(first ? alike : surfaces_.misses);
            if (!first) continue;
            surfaces_.any_hit = true;
            surfaces_.any_in_tree |= first.tag() != shape_index<Plane>;
            if (first.is_triangles()) {
                add_triangles(alike);
            } else if (first.is_instance()) {
                add_instances(alike);
            } else {
                with_shape(first, [&]<class S>() { add_shapes<S>(alike); });
            }
        }
    }

  private:
    /// More shapes' records than this do not stay in the nearer caches.
    static constexpr std::size_t cached_records = 6000;

    /// An exact shape with no pattern needs only its normal and its colour.
    template <class S>
    KERNEL_NOINLINE void add_shapes(const PrimitiveRuns& runs) const {
        const Space& root = traversal_.root;
        const MaterialData* materials = context_.world.materials.data();
        HitSurfaces& surfaces = surfaces_;
        if (root.aggregate->primitive_count > cached_records) {
            for (int n = 0; n < runs.size(); ++n)
                prefetch(&record_of<S>(root, runs[n].primitive), sizeof(record_of<S>(root, {})));
        }
        // Without AVX-512, storing one lane of a vector is dearer than storing one number.
        const bool by_ray = lanes < 16 && !is_camera_ && 2 * runs.size() > runs.ray_count();
        rays_.with_rays([&]([[maybe_unused]] const auto& ray_at) KERNEL_LAMBDA {
            for (int n = 0, size = runs.size(); n < size; ++n) {
                const PrimitiveRun run = runs[n];
                if constexpr (is_analytic<S>) {
                    const PrimitiveAttributes& attributes = record_of<S>(root, run.primitive).attributes;
                    const auto shape = shape_of<S>(root, run.primitive);
                    const uint features = materials[attributes.material].features;
                    if ((features & feature_pattern) == 0 && !is_marched(shape, context_)) [[likely]] {
                        if constexpr (std::is_same_v<S, Sphere>) {
                            if (by_ray && (features & feature_transmission) == 0) {
                                add_by_ray(shape, attributes, features, runs.lanes_of(n));
                                continue;
                            }
                        }
                        const Ray ray = ray_at(run.i);
                        const Vec3 colour = attributes.colour;
                        surfaces.normal.set(run.i, run.mask, normal_at(shape, point_at(ray, ray.t_max)));
                        surfaces.colour.set(run.i, run.mask, colour);
                        if (features != 0)
                            surfaces.set_material(run.i, run.mask, materials, attributes.material, is_thin(shape));
                        if (const float error_bound = error_bound_of(shape); error_bound > 0) {
                            surfaces.need_shading_geometry();
                            surfaces.error_bound.set(run.i, run.mask, error_bound);
                        }
                        continue;
                    }
                }
                add_general_shape(runs, n);
            }
        });
    }

    KERNEL void add_by_ray(const SphereData& sphere, const PrimitiveAttributes& attributes, uint features,
                           VectorLanes run) const {
        surfaces_.add_features(features);
        for (const int lane : EachBit{run.bits}) {
            const Ray ray = rays_.broadcast(run.i + lane);
            surfaces_.normal.set_at(run.i + lane, first_lane(normal_at(sphere, point_at(ray, ray.t_max))));
            surfaces_.colour.set_at(run.i + lane, attributes.colour);
            surfaces_.material.values[run.i + lane] = attributes.material;
        }
    }

    KERNEL_NOINLINE void add_general_shape(const PrimitiveRuns& runs, int n) const {
        const PrimitiveRun run = runs[n];
        const Ray ray = rays_[run.i];
        surfaces_.set(run.i, run.mask, context_.world.materials.data(),
                      surface_at(context_, traversal_.root, run.primitive, ray, run.mask, {true, ray_width(ray)}),
                      true);
    }

    KERNEL_NOINLINE void add_triangles(const PrimitiveRuns& runs) const {
        for (int n = 0; n < runs.size(); ++n) {
            const auto [key, i, mask] = runs[n];
            const Ray ray = rays_[i];
            const Surface surface =
                triangle_surface(context_, traversal_.root, hits_.primitive[i], ray, mask, {true, ray_width(ray)});
            surfaces_.set(i, mask, context_.world.materials.data(), surface,
                          is_coarse(surface.hit, ray, mask) || (traversal_.root.features & feature_pattern) != 0);
        }
    }

    KERNEL_NOINLINE void add_instances(const PrimitiveRuns& runs) const {
        std::array<std::uint32_t, stream_size + 1> on_shapes;
        std::size_t count = 0;
        for (int n = 0; n < runs.size(); ++n) {
            const auto [instance, i, mask] = runs[n];
            const Space& space = traversal_.hit_spaces[instance.index()];
            if (space.file_materials != nullptr) {
                add_model_faces(runs, n);
                continue;
            }
            const Int primitives = hits_.inner_primitive[i];
            const Mask on_triangles = mask && is_kind(primitives, RefKind::triangles);
            if (any(on_triangles)) {
                const TransformedRay local(space.to_local, rays_[i]);
                const SurfaceRequest request{true, ray_width(rays_[i]) * local.scale};
                set_from_instance(i, on_triangles, space, local,
                                  triangle_surface(context_, space, primitives, local.ray, on_triangles, request));
            }
            const Bits others = bits_of(mask && !on_triangles);
            on_shapes[count] = VectorLanes{i, others}.word();
            count += others != 0 ? 1 : 0;
        }
        PrimitiveRuns alike;
        for (PrimitiveRuns inner(hits_.inner_primitive, std::span(on_shapes).first(count)); inner.size() > 0;) {
            const Primitive first = inner[0].primitive;
            inner.take_one_kind(alike);
            with_shape(first, [&]<class S>() { add_inner_shapes<S>(alike); });
        }
    }

    KERNEL_NOINLINE void add_model_faces(const PrimitiveRuns& runs, int n) const {
        const PrimitiveRun run = runs[n];
        const Space& space = traversal_.hit_spaces[run.primitive.index()];
        const TransformedRay local(space.to_local, rays_[run.i]);
        MappedValues values = unmapped_values();
        const Surface surface = triangle_surface(context_, space, hits_.inner_primitive[run.i], local.ray, run.mask,
                                                 {true, ray_width(rays_[run.i]) * local.scale, &values});
        if ((space.features & feature_maps) != 0) surfaces_.set_mapped(run.i, run.mask, values);
        set_from_instance(run.i, run.mask, space, local, surface);
        if ((space.features & surfaces_.features & feature_transmission) == 0) return;
        for_each_distinct(surface.material, run.mask, [&](std::uint32_t material, Mask same) KERNEL_LAMBDA {
            const int glass = space.file_materials[material - space.first_material].glass;
            if (glass == glass_sheet) surfaces_.is_thin.add(run.i, bits_of(same));
            if (glass == glass_unwound) surfaces_.is_mesh.add(run.i, bits_of(same));
        });
    }

    KERNEL const Space& space_of(VectorLanes run) const {
        return traversal_.hit_spaces[Primitive{hits_.primitive.values[run.i + lowest_bit(run.bits)]}.index()];
    }

    /// The commonest shapes have a quick way in instances too.
    template <class S>
    KERNEL void add_inner_shapes(const PrimitiveRuns& runs) const {
        if constexpr (std::is_same_v<S, Sphere> || std::is_same_v<S, Box> || std::is_same_v<S, Cylinder>) {
            add_common_inner_shapes<S>(runs);
        } else {
            for (int n = 0; n < runs.size(); ++n) add_general_inner_shape(runs[n].primitive, runs.lanes_of(n));
        }
    }

    template <class S>
    KERNEL_NOINLINE void add_common_inner_shapes(const PrimitiveRuns& runs) const {
        const MaterialData* materials = context_.world.materials.data();
        for (int n = 0; n < runs.size() && space_of(runs.lanes_of(0)).aggregate->primitive_count > cached_records; ++n)
            prefetch(&record_of<S>(space_of(runs.lanes_of(n)), runs[n].primitive),
                     sizeof(record_of<S>(traversal_.root, {})));
        for (int n = 0, size = runs.size(); n < size; ++n) {
            const auto [primitive, i, mask] = runs[n];
            const Space& space = space_of(runs.lanes_of(n));
            const PrimitiveAttributes& attributes = record_of<S>(space, primitive).attributes;
            const uint features = materials[attributes.material].features;
            const auto shape = shape_of<S>(space, primitive);
            if ((features & feature_pattern) != 0 || is_marched(shape, context_) || error_bound_of(shape) > 0 ||
                space.overridden != nullptr || is_cut_face(space, attributes)) [[unlikely]] {
                add_general_inner_shape(primitive, runs.lanes_of(n));
                continue;
            }
            const Ray ray = rays_[i];
            const Vec3 normal = normal_at(shape, space.to_local * point_at(ray, ray.t_max));
            surfaces_.normal.set(i, mask, normal * space.normals_to_render);
            surfaces_.colour.set(i, mask, attributes.colour);
            if (features != 0) surfaces_.set_material(i, mask, materials, attributes.material, is_thin(shape));
        }
    }

    KERNEL_NOINLINE void add_general_inner_shape(Primitive primitive, VectorLanes run) const {
        const Space& space = space_of(run);
        const auto [i, lanes_hit] = run;
        const Mask mask = mask_of(lanes_hit);
        const TransformedRay local(space.to_local, rays_[i]);
        Surface surface =
            surface_at(context_, space, primitive, local.ray, mask, {true, ray_width(rays_[i]) * local.scale});
        const PrimitiveAttributes attributes = space.aggregate->attributes_of(primitive);
        surface.hit.normal = surface.hit.normal * outward_sign(space, attributes);
        surface.hit.shading_normal = surface.hit.shading_normal * outward_sign(space, attributes);
        surface.is_thin &= !is_cut_face(space, attributes);
        set_from_instance(i, mask, space, local, surface);
        if (is_cut_face(space, attributes) && surfaces_.features != 0) surfaces_.is_cut_face.add(i, lanes_hit);
    }

    KERNEL void set_from_instance(int i, Mask mask, const Space& space, const TransformedRay& local,
                                  Surface surface) const {
        SurfaceInteraction& hit = surface.hit;
        const mat3& normals_to_render = space.normals_to_render;
        hit.normal = hit.normal * normals_to_render;
        const bool has_shading_geometry = space.aggregate->mesh == nullptr || space.vertex_normals != nullptr ||
                                          (space.features & (feature_pattern | feature_maps)) != 0 ||
                                          is_coarse(hit, local.ray, mask);
        if (has_shading_geometry) {
            hit.normal = safe_normalize(hit.normal);
            hit.shading_normal = safe_normalize(hit.shading_normal * normals_to_render);
            hit.terminator_offset = space.to_render * hit.terminator_offset;
            hit.error_bound = hit.error_bound / local.scale;
        }
        surfaces_.set(i, mask, context_.world.materials.data(), surface, has_shading_geometry);
        if (space.aggregate->mesh != nullptr && space.file_materials == nullptr && surfaces_.features != 0)
            surfaces_.is_mesh.add(i, bits_of(mask));
    }

    /// Whether the usual offset is too small for some hit.
    KERNEL static bool is_coarse(const SurfaceInteraction& hit, const Ray& ray, Mask mask) {
        return any(mask && hit.error_bound > 0.5F * offset_distance(ray));
    }

    /// Of one sample, where it hits.
    KERNEL Float ray_width(const Ray& ray) const {
        const Float width = (context_.origin.eye_distance + path_length_at_hit(ray)) * context_.sample_angle;
        // Away from the middle of the picture, a pixel spans a smaller angle.
        return is_camera_ ? width * square(dot(ray.direction, context_.forward)) : width;
    }

    const TraversalContext& traversal_;
    const RenderContext& context_;
    const RayStream& rays_;
    const Hits& hits_;
    bool is_camera_;
    HitSurfaces& surfaces_;
};

KERNEL_NAMESPACE_END
