#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/window/platform/clock.hpp"
#include "app/window/platform/recovery_copy.hpp"
#include "app/window/platform/worker.hpp"

namespace minirt {

/// Keeps one window's recovery copy up to date, on a thread of its own. Every member is for the main thread.
class Autosave {
  public:
    /// From the first edit that the copy lacks to the start of the write. Later edits do not put it off.
    static constexpr Seconds delay{1.5};

    /// Tells that the scene is at this revision. True if it is time to `write`.
    bool is_due(std::size_t revision, Time time = now());

    /// Tells that the scene has been replaced, so that its revision says nothing.
    void invalidate() { written_.reset(); }

    /// `text` runs on the other thread. Once it is safely on disk, `superseded` is removed, if there is one.
    /// A write that fails is due again after the delay.
    void write(const Origin& origin, std::function<std::string()> text, std::shared_ptr<RecoveryCopy> superseded = {});

    /// Removes this window's copy, and `other` if there is one.
    void remove(std::shared_ptr<RecoveryCopy> other = {});

    /// Why writing has begun to fail. It is given once, and not again until a write has succeeded.
    std::optional<std::string> take_failure() { return std::exchange(failure_, std::nullopt); }

    /// Waits for the disk.
    void finish() { writer_.finish(); }

  private:
    void store(const Origin& origin, const std::string& text);
    void note_failure(const std::string& why);

    std::size_t revision_ = 0;
    std::optional<std::size_t> written_;  ///< The revision that the copy holds, or is about to.
    Time due_ = never;
    bool has_copy_ = false;
    bool is_failing_ = false;
    std::optional<std::string> failure_;
    std::shared_ptr<RecoveryCopy> copy_;  ///< Only the writer's thread touches it.
    Worker writer_;
};

}  // namespace minirt
