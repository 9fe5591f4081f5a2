#include "format/asset_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

#include "format/obj_file.hpp"
#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/image/image_file.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {
namespace {

/// Each suggestion searches a folder, and a report shows only its first few problems.
constexpr std::size_t most_suggestions = 100;

/// A backslash parts folders, as on Windows, unless a file really has that name.
std::string local_name(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    return exists(folder / name, error) ? name : with_slashes(name);
}

/// Devices and pipes are refused, because reading one may never end.
std::filesystem::path regular_file(const std::filesystem::path& folder, const std::string& name, bool with_suggestion) {
    std::error_code error;
    std::filesystem::path file = canonical(folder / name, error);
    if (error) throw std::runtime_error(error.message() + (with_suggestion ? file_suggestion(folder, name) : ""));
    if (!is_regular_file(file, error))
        throw std::runtime_error(is_directory(file, error) ? "it is a folder" : "it is not a file");
    return file;
}

}  // namespace

AssetReader::AssetReader(Scene& scene, std::filesystem::path folder) : scene_(scene), folder_(std::move(folder)) {
    for (std::uint32_t i = 0; i < scene.textures.size(); ++i) textures_.by_name[scene.textures[i].file] = i;
    std::set<const ModelData*> counted;
    for (std::uint32_t i = 0; i < scene.models.size(); ++i) {
        const Model& model = scene.models[i];
        models_.by_name[model.file] = i;
        if (counted.insert(model.contents.get()).second) triangles_ += triangle_count(*model.contents);
    }
}

template <class Contents, class Read>
std::uint32_t AssetReader::find_or_read(std::vector<Asset<Contents>>& assets, Shelf<Contents>& shelf,
                                        const std::string& name, std::string_view noun, Read read) {
    const auto [entry, is_new] = shelf.by_name.try_emplace(name, static_cast<std::uint32_t>(assets.size()));
    if (is_new) {
        try {
            if (!is_writable_text(name)) {
                throw std::runtime_error("a scene cannot name a file with quotes or control characters");
            }
            const std::string local = local_name(folder_, name);
            const std::filesystem::path file = regular_file(folder_, local, failures_ < most_suggestions);
            std::shared_ptr<const Contents>& contents = shelf.by_file[file];
            if (!contents) contents = std::make_shared<const Contents>(read(file));
            assets.push_back({local, contents, file});
        } catch (const std::runtime_error& error) {
            ++failures_;
            entry->second = fmt::format("cannot read the {} {}: {}", noun, in_quotes(name), printable(error.what()));
        }
    }
    if (const auto* problem = std::get_if<std::string>(&entry->second)) throw std::runtime_error(*problem);
    return std::get<std::uint32_t>(entry->second);
}

std::uint32_t AssetReader::texture(const std::string& name) {
    return find_or_read(scene_.textures, textures_, name, "texture",
                        [](const auto& file) { return read_texture(file); });
}

std::uint32_t AssetReader::model(const std::string& name) {
    return find_or_read(scene_.models, models_, name, "mesh", [&](const auto& file) {
        ModelData model = read_obj(file, limits::triangles - triangles_);
        triangles_ += triangle_count(model);
        return model;
    });
}

std::uint32_t load_texture(Scene& scene, const std::filesystem::path& folder, const std::string& name) {
    return AssetReader(scene, folder).texture(name);
}

std::uint32_t load_model(Scene& scene, const std::filesystem::path& folder, const std::string& name,
                         const ReadControl&) {
    return AssetReader(scene, folder).model(name);
}

std::span<const std::string_view> model_extensions() {
    static constexpr std::array<std::string_view, 8> all{".glb", ".gltf", ".obj", ".stl",
                                                         ".ply", ".fbx",  ".dae", ".3mf"};
    return all;
}

bool is_model_file(const std::filesystem::path& file) {
    return std::ranges::any_of(model_extensions(),
                               [&](auto known) { return same_word(known, file.extension().native()); });
}

}  // namespace minirt
