#pragma once

#include <compare>
#include <cstdint>

namespace minirt {

/// Names one element for as long as its scene is open.
struct Id {
    /// A scene has any number of each kind up to `material`, and at most one of each after it.
    enum class Kind : std::uint8_t {
        object,
        light,
        camera,
        group,
        copy,
        key,
        material,
        ambient,
        sky,
        render,
        resolution
    };

    Kind kind = Kind::object;
    std::uint32_t index = 0;
    auto operator<=>(const Id&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's.
};

}  // namespace minirt
