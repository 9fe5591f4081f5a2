#pragma once

#include "app/window/ui/number_box.hpp"
#include "app/window/workspace.hpp"
#include "minirt/edit/shared_fields.hpp"

namespace minirt {

/// Shows one field's value in the way that suits its type, and edits the scene when the user changes it.
class FieldWidget {
  public:
    /// `value` is that of `id`, which stands for all the elements that share the field.
    void draw(Workspace& workspace, Id id, const SharedField& shared, const Value& value);

    /// Call once a frame, whether or not a field was drawn.
    void end_frame(Workspace& workspace);

  private:
    struct Row {
        Workspace& workspace;
        Id id;
        const Field& field;
        const SharedField& shared;
        const Value& value;

        bool is_mixed(std::optional<int> component) const {
            return component ? shared.is_mixed.at(static_cast<std::size_t>(*component)) : shared.is_any_mixed();
        }
    };

    void draw_number(const Row& row);
    void draw_triple(const Row& row);
    void draw_scale(const Row& row);
    void draw_colour(const Row& row);
    void draw_text(const Row& row);

    /// One box, for a number or for one component. True if the user has changed `number`.
    bool drag_number(const Row& row, std::optional<int> component, double& number, float width);

    /// Gives every element the number that is in `value`, or in this component of it. If they differ there, a drag adds
    /// to each instead.
    void apply_number(const Row& row, const Value& value, std::optional<int> component);

    NumberBox numbers_;

    /// A direction as it is being typed or dragged, before it is made a unit vector.
    std::optional<dvec3> draft_;
    unsigned draft_owner_ = 0;

    /// The elements as they were before the user began to type over their mixed values.
    Changes before_typing_;
    unsigned typed_box_ = 0;

    std::optional<std::string> pending_text_;  ///< A name that takes effect when the typing ends.
    unsigned split_scale_ = 0;                 ///< The scale that shows three boxes although they are equal.
};

}  // namespace minirt
