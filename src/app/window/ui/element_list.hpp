#pragma once

#include <vector>

#include "app/window/workspace.hpp"

namespace minirt {

/// The scene's elements, to choose from. A large scene's objects come a page at a time, and only the rows in view are
/// looked at, so a million cost no more than a thousand.
class ElementList {
  public:
    void draw(Workspace& workspace, float height);

  private:
    std::vector<Id> rows_of(const Scene& scene) const;

    int page_ = 0;
    std::optional<Id> followed_;  ///< The selection that the list was last scrolled to.
};

}  // namespace minirt
