#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "app/window/platform/recovery_copy.hpp"
#include "minirt/edit/editor.hpp"
#include "minirt/format/document.hpp"

namespace minirt {

/// One reading of the scene's text, with the edits made to it since. Ids mean nothing outside their version.
struct Version {
    Editor editor;
    Document document;
    std::size_t baseline = 0;                     ///< A hash of the text that it was read from or last saved as.
    std::shared_ptr<RecoveryCopy> restored_from;  ///< Set until that copy is no longer needed.
};

/// The versions before and after the one in the window. Reloading the file or restoring a recovery copy starts a new
/// version, and going from one to the next is a single step for undo and redo. Each function that changes the version
/// takes the current one and returns the new current one.
class History {
  public:
    static constexpr std::size_t default_budget = std::size_t{512} << 20U;

    History() = default;
    explicit History(std::size_t budget) : budget_(budget) {}

    /// Discards whatever could be redone. While the earlier versions take more bytes than the budget, the oldest are
    /// dropped: first those with no edits of their own, and never `current`.
    Version push(Version current, Version next);

    /// For when the current version's editor has nothing more to undo or redo.
    Version undo(Version current);
    Version redo(Version current);

    bool can_undo() const { return !earlier_.empty(); }
    bool can_redo(const Editor& current) const { return !later_.empty() && current.step_count() == steps_on_arrival_; }

  private:
    Version travel(Version current, std::vector<Version>& from, std::vector<Version>& to);
    void trim(const Scene& shown);

    std::size_t budget_ = default_budget;
    std::vector<Version> earlier_;
    std::vector<Version> later_;
    std::size_t steps_on_arrival_ = 0;  ///< An edit since then has made `later_` unreachable.
};

}  // namespace minirt
