#pragma once

#include <functional>
#include <span>

#include "minirt/scene/scene.hpp"
#include "render/world/aggregate.hpp"

namespace minirt {

/// Keeps an aggregate in step with a scene's objects.
class ObjectTable {
  public:
    /// What compiling an object needs from the rest of the world.
    struct Resources {
        std::span<const MaterialData> materials;
        std::function<InstanceRecord(const Object&)> instance_of;  ///< For a mesh.
    };

    /// Fills an empty aggregate.
    void build(const Scene& scene, const Resources& resources, Aggregate& aggregate);

    /// Follows a change to one object, or its coming or going.
    void update(const Scene& scene, std::uint32_t index, const Resources& resources, Aggregate& aggregate);

    /// None for an object that is not drawn.
    Primitive primitive_of(std::uint32_t index) const {
        return index < entries_.size() && entries_[index].is_present ? entries_[index].primitive : Primitive{};
    }

  private:
    /// An object that is alone in its leaf keeps its primitive while it is deleted, for when that is undone.
    struct Entry {
        Primitive primitive;
        glm::vec3 inside_box;  ///< Leads the tree to its leaf.
        bool is_present;
        bool shares_leaf;
    };

    LargeVector<PrimRef> references_to(const Scene& scene, const dvec3& origin);
    void store(const Object& object, std::uint32_t index, const Resources& resources, Aggregate& aggregate) const;
    void remove(std::uint32_t index, Aggregate& aggregate);
    Aabb box_of(const Object& object, std::uint32_t index, const Scene& scene, const dvec3& origin);

    LargeVector<Entry> entries_;
};

}  // namespace minirt
