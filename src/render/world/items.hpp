#pragma once

#include <span>

#include "render/world/group_table.hpp"
#include "render/world/models.hpp"

namespace minirt {

/// Turns items into primitives. Its members may run on several threads at once.
struct ItemCompiler {
    const Scene& scene;
    std::span<const MaterialData> materials;
    const Models& models;
    std::span<const std::uint32_t> aggregate_indices;  ///< By group, into `Models::aggregates`.

    /// Nothing for a plane, or an instance that holds one.
    std::optional<Bounds> bounds_of(const Item& item) const;

    /// Whether it is an instance of a group with nothing in it.
    bool is_empty(const Item& item) const;

    /// Of a primitive that is alone in its leaf.
    std::uint32_t tag_of(const Item& item) const;

    /// Those of all the materials in it.
    uint features_of(const Item& item) const;

    /// Whether it may share a leaf of packed triangles.
    bool is_plain_triangle(const Item& item) const;

    void store(const Item& item, Primitive primitive, Aggregate& aggregate) const;

  private:
    const Object& object_of(const Item& item) const;
    const Aggregate& child_of(const Item& item) const {
        return models.aggregates[aggregate_indices[item.source.index]];
    }
    void store(const Object& object, const Item& item, Primitive primitive, Aggregate& aggregate) const;
};

}  // namespace minirt
