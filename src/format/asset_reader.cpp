#include "format/asset_reader.hpp"

#include <fmt/format.h>

#include <set>
#include <stdexcept>

#include "format/model/read_model.hpp"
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

AssetReader::AssetReader(Scene& scene, std::filesystem::path folder, ReadControl control)
    : scene_(scene), folder_(std::move(folder)), control_(std::move(control)) {
    for (std::uint32_t i = 0; i < scene.textures.size(); ++i) textures_.by_name[scene.textures[i].file] = i;
    std::set<const ModelData*> counted;
    for (std::uint32_t i = 0; i < scene.models.size(); ++i) {
        const Model& model = scene.models[i];
        meshes_.by_name[model.file] = i;
        if (model.contents->has_materials) models_.by_name[model.file] = i;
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

std::uint32_t AssetReader::model(const std::string& name, bool with_materials) {
    Shelf<ModelData>& shelf = with_materials || models_.by_name.contains(name) ? models_ : meshes_;
    return find_or_read(scene_.models, shelf, name, with_materials ? "model" : "mesh", [&](const auto& file) {
        ModelData model = read_model({file, limits::triangles - triangles_, with_materials, control_}, name);
        triangles_ += triangle_count(model);
        return model;
    });
}

std::uint32_t load_texture(Scene& scene, const std::filesystem::path& folder, const std::string& name) {
    return AssetReader(scene, folder).texture(name);
}

std::uint32_t load_model(Scene& scene, const std::filesystem::path& folder, const std::string& name,
                         const ReadControl& control) {
    return AssetReader(scene, folder, control).model(name, true);
}

std::string omission_message(const Model& model, const std::string& warning) {
    return fmt::format("showing {} without {}", in_quotes(model.file), printable(warning));
}

}  // namespace minirt
