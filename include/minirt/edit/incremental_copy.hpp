#pragma once

#include <span>

#include "minirt/scene/scene.hpp"

namespace minirt {

/// Copies a scene a few milliseconds' worth of objects at a time. The scene may be edited between the steps.
class IncrementalCopy {
  public:
    static constexpr std::size_t objects_per_step = 16384;

    /// Copies some more objects. True once it has them all.
    bool advance(const Scene& scene);

    /// Call straight after `advance` has returned true, with every element that has changed since the first step.
    /// Returns the scene as it is now. `scene` is left as it was, and this is ready for another copy.
    Scene finish(Scene& scene, std::span<const Id> changed);

  private:
    void copy_membership(const Scene& scene, std::uint32_t object);
    Hierarchy finish_hierarchy(const Hierarchy& original);

    Slots<Object> objects_;
    Hierarchy hierarchy_;  ///< Only what it says about the objects that have been copied.
};

}  // namespace minirt
