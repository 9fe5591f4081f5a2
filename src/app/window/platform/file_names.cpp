#include "app/window/platform/file_names.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <cstdlib>

#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

template <class Name>
fs::path first_free(Name name) {
    std::error_code ignored;
    int number = 1;
    while (fs::exists(fs::symlink_status(name(number), ignored))) ++number;
    return name(number);
}

std::string suffix_from_two(int number) { return number == 1 ? "" : fmt::format("-{}", number); }

fs::path from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

bool has_extension_among(const fs::path& file, std::span<const std::string> extensions) {
    const std::string own = file.extension();
    return std::ranges::any_of(extensions,
                               [&](const std::string& one) { return strcasecmp(own.c_str(), one.c_str()) == 0; });
}

}  // namespace

std::vector<std::string> extensions_of(FileKind kind) {
    if (kind == FileKind::model) return {model_extensions().begin(), model_extensions().end()};
    if (kind == FileKind::image) return {".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".xpm", ".tga", ".hdr", ".exr"};
    if (kind == FileKind::photo) return {".png", ".jpg", ".jpeg", ".bmp", ".ppm", ".exr", ".pfm"};
    if (kind == FileKind::film) return {".mp4", ".webm", ".gif", ".webp"};
    return {".rt"};
}

bool is_of_kind(const fs::path& file, FileKind kind) { return has_extension_among(file, extensions_of(kind)); }

fs::path state_folder() {
    const fs::path chosen = from_environment("XDG_STATE_HOME");
    return (chosen.is_absolute() ? chosen : from_environment("HOME") / ".local/state") / "minirt";
}

std::string stem_of(const fs::path& scene) { return scene.empty() ? "scene" : scene.stem().string(); }

fs::path photo_name(const fs::path& scene, std::string_view extension) {
    return first_free([&](int number) { return fmt::format("{}-{:03}{}", stem_of(scene), number, extension); });
}

fs::path new_scene_name(const fs::path& model) {
    return first_free(
        [&](int n) { return model.parent_path() / fmt::format("{}{}.rt", stem_of(model), suffix_from_two(n)); });
}

std::vector<fs::path> recovery_names(const fs::path& scene) {
    const auto free_in = [&](const fs::path& folder) {
        return first_free(
            [&](int n) { return folder / fmt::format("{}.recovered{}.rt", stem_of(scene), suffix_from_two(n)); });
    };
    if (scene.empty()) return {free_in(state_folder())};
    return {free_in(scene.parent_path()), free_in(state_folder())};
}

bool is_recovery_name(std::string_view name, const std::string& stem) {
    if (!name.starts_with(stem) || !name.ends_with(".rt")) return false;
    const std::string_view rest = name.substr(stem.size());
    constexpr std::string_view numbered = ".recovered-";
    const std::size_t digits_end = rest.find_first_not_of("0123456789", numbered.size());
    return rest == ".recovered.rt" ||
           (rest.starts_with(numbered) && digits_end > numbered.size() && digits_end == rest.rfind(".rt"));
}

std::vector<std::string> list_folder(const fs::path& folder, std::span<const std::string> extensions, bool folders) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder / ".", error); entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.')) continue;
        if (folders && entry->is_directory(error)) names.push_back(name + '/');
        if (entry->is_regular_file(error) && has_extension_among(name, extensions)) names.push_back(name);
    }
    std::ranges::sort(names);
    std::stable_partition(names.begin(), names.end(), [](const std::string& name) { return name.ends_with('/'); });
    return names;
}

std::optional<fs::path> neighbouring_scene(const fs::path& scene, bool backwards) {
    const std::string own = scene.filename();
    const FileKind kind = is_model_file(scene) ? FileKind::model : FileKind::scene;
    std::vector<std::string> names = list_folder(scene.parent_path(), extensions_of(kind));
    std::erase(names, own);
    if (names.empty()) return std::nullopt;
    std::rotate(names.begin(), std::ranges::lower_bound(names, own), names.end());
    return scene.parent_path() / (backwards ? names.back() : names.front());
}

fs::path typed_path(std::string_view text) {
    return text.starts_with("~/") ? from_environment("HOME") / text.substr(2) : fs::path(text);
}

fs::path scene_file_for(fs::path typed) {
    if (typed.extension() != ".rt" && !is_regular_file(typed)) typed += ".rt";
    return typed;
}

}  // namespace minirt
