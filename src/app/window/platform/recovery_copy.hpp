#pragma once

#include <cstddef>
#include <ctime>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace minirt {

/// What a recovery copy is a copy of.
struct Origin {
    std::filesystem::path scene;   ///< With links followed. Empty for a scene that has no file.
    std::filesystem::path folder;  ///< What the copy's texture and mesh names are relative to.
    std::size_t fingerprint = 0;   ///< A hash of the version of `scene` that was being edited.
    bool operator==(const Origin&) const = default;
};

/// Unsaved edits on disk. It is locked while this object lives, so that no other window offers or removes it, and the
/// system unlocks it however the process ends. There are two kinds:
///  - a folder, `STEM.recovery-XXXXXX`, which holds the scene's text as `scene.rt` and its `origin`;
///  - a scene file that stands by itself, `STEM.recovered.rt`, which is written when the program is told to end.
class RecoveryCopy {
  public:
    /// Makes one of the first kind, with no text yet: in the state folder, or else hidden beside the scene.
    /// Throws `std::runtime_error`, as `write` and `remove` do.
    static std::shared_ptr<RecoveryCopy> create(const Origin& origin);

    /// Those of `scene` that no window holds, newest first. With no `scene`: those of scenes that have no file, or
    /// whose file has gone.
    static std::vector<std::shared_ptr<RecoveryCopy>> find(const std::filesystem::path& scene);

    /// `path` is the folder if there is an origin, and otherwise the scene file.
    RecoveryCopy(std::filesystem::path path, std::optional<Origin> origin);
    RecoveryCopy(const RecoveryCopy&) = delete;
    RecoveryCopy& operator=(const RecoveryCopy&) = delete;
    ~RecoveryCopy();

    std::filesystem::path file() const { return origin_ ? path_ / "scene.rt" : path_; }
    const std::optional<Origin>& origin() const { return origin_; }
    std::time_t written() const;

    void write(std::string_view text) const;
    void remove() const { std::filesystem::remove_all(path_); }

  private:
    /// False if another window holds it.
    bool lock() const;

    std::filesystem::path path_;
    std::optional<Origin> origin_;
    int descriptor_;
};

/// A path as an `Origin` holds it: absolute, with links followed. An empty one stays empty.
std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace minirt
