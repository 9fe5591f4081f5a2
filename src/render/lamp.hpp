#pragma once

#include "render/world/world.hpp"

namespace minirt {

inline constexpr std::uint32_t no_object = ~0U;

/// The objects that cast no shadow from a light.
struct UnshadowingObjects {
    std::uint32_t lamp = no_object;

    /// A rod that holds the lamp and is much thinner. It would hide a sliver of the lamp from everywhere, which shows
    /// only as noise. It is a single shape, never a packed one.
    std::uint32_t stem = no_object;

    std::uint32_t copy = no_copy;  ///< The outermost that draws them. Their other copies do cast shadows.
    bool may_be_copied = false;
};

/// The shape that gives a light, if there is one.
struct Lamp {
    Primitive primitive{};  ///< None if it is in an instance.
    UnshadowingObjects objects;
    bool is_pierced = false;  ///< Something else may reach inside it.
};

Lamp lamp_of(const LightRecord& light, const World& world);

}  // namespace minirt
