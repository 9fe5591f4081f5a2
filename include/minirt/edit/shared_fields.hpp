#pragma once

#include <array>
#include <functional>

#include "minirt/edit/editor.hpp"
#include "minirt/scene/description.hpp"

// Showing and editing one field of several elements at once.

namespace minirt {

/// A field that several elements all have.
struct SharedField {
    const Field* field = nullptr;
    std::array<bool, 3> is_mixed{};  ///< Whether they differ in it: by component, or in all three for any other value.
    bool is_written = false;         ///< On any of their lines.

    bool is_any_mixed() const { return is_mixed[0] || is_mixed[1] || is_mixed[2]; }
};

/// Among more elements than this, values are not compared, and all count as mixed.
inline constexpr std::size_t most_elements_compared = 2000;

/// The field of another kind that means the same, or null. Every kind's place is one field, and so is its direction.
const Field* counterpart_of(const Field& field, const Description& description);

/// The fields of `lead`, which is one of `ids`, that all the others have too. Several elements share no name.
std::vector<SharedField> shared_fields(const Scene& scene, std::span<const Id> ids, Id lead);

/// Gives an element's new value for a field from its present one.
using ValueChange = std::function<Value(const Value&)>;

/// The changes to this field, rounded, of each of `ids` that has it.
Changes field_changes(const Scene& scene, std::span<const Id> ids, const Field& field, const ValueChange& change);

}  // namespace minirt
