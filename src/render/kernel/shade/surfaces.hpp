#pragma once

#include "render/kernel/trace/boxes.hpp"

MINIRT_KERNEL_BEGIN

/// What only some materials have. Every amount is already dimmed by the fog in front.
struct Gloss {
    Floats specular;
    Floats reflect;
    Floats transmit;
    Floats shininess;
    Floats blur;
    Floats ratio;  ///< Of the index of refraction on this side to that on the other.
    Floats bend;   ///< The same, but 1 for a thin shape.
    Vectors colour;
    Vectors true_normal;
    Vectors front;   ///< Where a reflected ray starts.
    Vectors behind;  ///< Just past the surface, where a refracted ray starts.
};

/// Where the rays of a bundle landed. A ray that met nothing has a zero normal, and so faces no light.
struct Surfaces {
    Vectors point;   ///< Just in front of the surface, clear of rounding: shadow rays start here.
    Vectors normal;  ///< Faces the ray.
    Vectors albedo;  ///< The share of each colour of direct light that goes back along the ray.
    Homes homes;
    bool any_hit;
    bool on_tree;  ///< Some point is on something other than a plane.

    bool shines;   ///< Some point has a highlight.
    bool bounces;  ///< Some point reflects or transmits. Without one or the other, `gloss` is unset.
    Gloss gloss;

    /// The box around the first `size` points.
    MINIRT_INLINE Boxes box(int size) const {
        Boxes around{Vec3(far_away), Vec3(-far_away)};
        for (int i = 0; i < size; i += lanes) around = grown(around, dot(normal[i], normal[i]) > 0.0F, point[i]);
        return around;
    }

    void forget() { any_hit = on_tree = shines = bounces = false; }
};

MINIRT_KERNEL_END
