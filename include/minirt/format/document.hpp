#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "minirt/scene/scene.hpp"

namespace minirt {

struct LineChanges;
struct Source;

/// The text that a scene was read from, kept so that a save changes only what was edited. Every save starts from that
/// same text, so undoing edits gives the first bytes again, even past a save. Copies are cheap.
class Document {
  public:
    /// No text and no file: saving it writes every element afresh.
    Document();
    /// `folder` is by default the file's own.
    Document(std::shared_ptr<const Source> source, std::filesystem::path path,
             const std::optional<std::filesystem::path>& folder = {});

    /// The file that it was read from or last saved as. Empty for a pipe and for built-in text.
    const std::filesystem::path& path() const { return path_; }

    /// What the scene's texture and mesh names are relative to: the folder of the file itself, not of a link to it.
    /// Empty for the working folder.
    const std::filesystem::path& folder() const { return folder_; }

    /// The bytes as they were read.
    std::string_view original() const;

    /// The line of those bytes that an element came from, counted from 1. Zero if it has none.
    std::size_t line_of(Id id) const;

    /// The point that those bytes aim an element at with `@`, if they do.
    std::optional<dvec3> target_of(Id id) const;

    /// The bytes that `save` would write to `path()`. `edited` names every element changed or removed since the last
    /// save; more do no harm, and added ones are found anyway.
    std::string text(const Scene& scene, std::span<const Id> edited) const;

    /// What gives the same as `text`, later and on any thread, whatever has become of the scene and the document.
    /// Taking it costs time in proportion to the edits alone; calling it does the rest.
    std::function<std::string()> snapshot(const Scene& scene, std::span<const Id> edited) const;

    /// Writes `file` atomically and makes it `path()`. In another folder, the scene's relative texture and mesh names
    /// are respelled to stay valid. Returns the bytes written.
    /// Throws `std::runtime_error` with the reason, and then has changed nothing.
    std::string save(Scene& scene, std::span<const Id> edited, const std::filesystem::path& file);

    /// As `save`, for a copy such as a recovery file: neither the document nor the scene changes.
    void save_copy(const Scene& scene, std::span<const Id> edited, const std::filesystem::path& file) const;

    /// Throws `std::runtime_error` ("cannot write FILE: REASON") if `output` is, by any path or link, a file that the
    /// scene names, loaded or not. `save` checks this itself.
    void require_not_asset(const Scene& scene, const std::filesystem::path& output) const;

    /// For an image: the same, and the scene's own file is refused too.
    void require_not_input(const Scene& scene, const std::filesystem::path& output) const;

  private:
    std::set<Id> touched_with(std::span<const Id> edited) const;

    std::shared_ptr<const Source> source_;
    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::shared_ptr<const LineChanges> saved_;  ///< How the last save differed from the source.
};

}  // namespace minirt
