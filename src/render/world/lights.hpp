#pragma once

#include "minirt/scene/scene.hpp"
#include "minirt/scene/transform.hpp"
#include "render/world/primitive.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// A light before it is moved into render space.
struct LightRecord {
    LightData data;
    dvec3 position;         ///< Of a sun, the unit vector towards it.
    vec3 linear_intensity;  ///< For the path tracer.
    Id id;                  ///< Of the light, or of the object that is a lamp.

    std::uint32_t copy = no_copy;  ///< Of a lamp: the outermost that draws it.

    /// Of a lamp in an instanced group: the index of the aggregate that holds its shape, and the way into that.
    std::optional<std::uint32_t> aggregate;
    Transform to_aggregate;
};

LightRecord light_record_of(const Light& light);
LightRecord light_record_of(const Object& lamp, const Scene& scene, const Transform& to_scene);

}  // namespace minirt
