#pragma once

#include "minirt/edit/editor.hpp"

namespace minirt {

struct Removal {
    Changes changes;
    std::string remark;  ///< A sentence about the copies that stay, if any do.
};

/// The changes that delete `ids`, which are in order and none inside another, with all that they hold.
///
/// Copies that are not deleted look as they did. Their group takes the place of the first of them or, where that would
/// lose a name or keys, stays hidden.
Removal removal_of(const Scene& scene, const std::vector<Id>& ids);

/// `ids` and all that their groups hold, each group before its members.
std::vector<Id> with_members(const Scene& scene, std::vector<Id> ids);

}  // namespace minirt
