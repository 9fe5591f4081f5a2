#pragma once

#include <glm/mat3x3.hpp>

#include "minirt/edit/edit_result.hpp"
#include "minirt/edit/editor.hpp"
#include "minirt/edit/labels.hpp"

namespace minirt {

/// Makes the lines and ids for several new elements, before any of them is in the scene.
class Additions {
  public:
    explicit Additions(const Scene& scene) : scene_(scene), names_(scene) {}

    /// Another each time, but for a kind that a scene has once.
    Id next_id(Id::Kind kind);

    /// The element's line again. A group, a material and whatever has keys get a new name.
    Element duplicate_of(Id id);

    /// The same, but for a group it is a copy in the group's pose.
    Element instance_of(Id id);

  private:
    const Scene& scene_;
    UniqueNames names_;
    std::map<Id::Kind, std::uint32_t> counts_;
};

/// Duplicates things, and repeats what was done to the last duplicates.
class Duplicator {
  public:
    enum class Groups : std::uint8_t { duplicated, instanced };

    /// Adds duplicates of `ids`, which are in order and none inside another, and selects them. If `ids` are the last
    /// duplicates, the new ones are moved and turned from them as they are from their own originals. Otherwise they lie
    /// the fewest `step`s along the world axis `side` that clear the originals.
    EditResult duplicate(Editor& editor, std::vector<Id> ids, Groups groups, const dvec3& side, double step);

  private:
    /// Where some things are, and which way the first few face.
    struct Stance {
        std::optional<dvec3> pivot;
        std::vector<glm::dmat3> axes;
    };

    static Stance stance_of(const Editor& editor, const std::vector<Id>& ids);

    /// Moves the last duplicates, which stand at `to`, on by as much as that is from `from`. False if that is nothing.
    bool repeat(Editor& editor, const Stance& from, const Stance& to) const;

    std::vector<Id> duplicates_;
    Stance start_;  ///< Of the last duplicates when they were made, before they were moved aside.
};

}  // namespace minirt
