#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace minirt {

enum class FileKind : std::uint8_t { scene, model, image, photo, film };

/// In lower case, each with its dot. An image is one to read, and a photo one to write.
std::vector<std::string> extensions_of(FileKind kind);

/// By its extension, in any case.
bool is_of_kind(const std::filesystem::path& file, FileKind kind);

/// `$XDG_STATE_HOME/minirt`, by default in `~/.local/state`. It may not exist yet.
std::filesystem::path state_folder();

/// The scene file's name without its extension, or "scene" where there is no file.
std::string stem_of(const std::filesystem::path& scene);

/// `SCENE-001.png` in the working folder, or the first such name that is free.
std::filesystem::path photo_name(const std::filesystem::path& scene, std::string_view extension = ".png");

/// `MODEL.rt` beside a model, or `scene.rt` where there is none. If that is taken, the first of `MODEL-2.rt` and so on
/// that is free.
std::filesystem::path new_scene_name(const std::filesystem::path& model);

/// Free names for a recovery file, best first: beside the scene if it has a file, then in the user's state folder.
std::vector<std::filesystem::path> recovery_names(const std::filesystem::path& scene);

/// Whether `name` is one of those, for a scene with this stem.
bool is_recovery_name(std::string_view name, const std::string& stem);

/// The visible names in `folder` with one of these extensions, sorted. With `folders`, those come first, ending in "/".
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::span<const std::string> extensions,
                                     bool folders = false);

/// The `.rt` file after `scene` in its folder, or before it, going round; for a model, the next model. Nothing if there
/// is no other.
std::optional<std::filesystem::path> neighbouring_scene(const std::filesystem::path& scene, bool backwards);

/// A path as the user typed it, with a leading `~/` spelt out.
std::filesystem::path typed_path(std::string_view text);

/// The typed name with `.rt` added, unless it has that or is a file's as it stands.
std::filesystem::path scene_file_for(std::filesystem::path typed);

}  // namespace minirt
