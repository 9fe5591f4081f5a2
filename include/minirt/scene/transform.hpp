#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// An affine transform: a point p goes to `linear * p + translation`.
struct Transform {
    glm::dmat3 linear{1};
    dvec3 translation{};

    dvec3 operator()(const dvec3& point) const { return linear * point + translation; }

    /// `inner` first, and then this.
    Transform operator*(const Transform& inner) const { return {linear * inner.linear, (*this)(inner.translation)}; }

    Transform inverse() const {
        const glm::dmat3 back = glm::inverse(linear);
        return {back, -(back * translation)};
    }

    bool operator==(const Transform&) const = default;
};

}  // namespace minirt
