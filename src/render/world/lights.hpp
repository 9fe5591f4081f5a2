#pragma once

#include "minirt/scene/scene.hpp"
#include "render/world/primitive.hpp"
#include "render/world/records.hpp"

namespace minirt {

/// A light before it is moved into render space.
struct LightRecord {
    LightData data;
    dvec3 position;         ///< Of a sun, the unit vector towards it.
    vec3 linear_intensity;  ///< For the path tracer.
    Primitive lamp;         ///< The shape that gives the light, if any.
    Id id;
};

LightRecord light_record_of(const Light& light);
LightRecord light_record_of(const Object& lamp, const Scene& scene);

}  // namespace minirt
