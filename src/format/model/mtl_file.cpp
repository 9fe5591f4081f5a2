#include "format/model/mtl_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "format/line_stream.hpp"
#include "format/model/file_search.hpp"
#include "format/model/mtl_material.hpp"
#include "format/problems.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// Throws `Refusal`.
std::map<std::string, MtlMaterial> materials_in(const fs::path& file) {
    std::string bytes;
    LineStream lines(bytes, file, LineStream::Utf16::convert);
    const bool is_from_blender = bytes.find("# Blender") <= utf8_mark.size();
    std::map<std::string, MtlMaterial> materials;
    MtlMaterial* current = nullptr;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view keyword = first_word(*line);
        if (keyword.empty()) continue;
        if (has_binary(keyword)) throw Refusal{std::string(not_text_message)};
        if (same_word(keyword, "newmtl")) {
            if (materials.size() == limits::model_materials) throw Refusal{std::string(too_many_materials)};
            const std::string name(name_in(after(*line, keyword)));
            current = &materials.insert_or_assign(name, MtlMaterial(is_from_blender)).first->second;
        } else if (current != nullptr) {
            current->read(keyword, after(*line, keyword));
        }
    }
    return materials;
}

}  // namespace

std::string_view name_in(std::string_view arguments) {
    arguments = arguments.substr(0, std::min(arguments.find(" # "), arguments.find("\t# ")));
    while (const std::size_t blank = blank_length(arguments)) arguments.remove_prefix(blank);
    return without_quotes(arguments.substr(0, arguments.find_last_not_of(" \t") + 1));
}

void MaterialLibrary::read(const std::string& names) {
    const fs::path folder = obj_file_.parent_path();
    if (const std::optional<fs::path> file = find_named_file(folder, names)) return read_file(names, file);

    // The statement may list several files.
    const std::string first(first_word(names));
    if (first.size() > 4 && first.size() < names.size() && same_word(first.substr(first.size() - 4), ".mtl")) {
        for (std::string_view rest = names, name; !(name = first_word(rest)).empty(); rest = after(rest, name))
            read_file(std::string(name), find_named_file(folder, std::string(name)));
        return;
    }
    // The two files may have been renamed together.
    read_file(names, find_named_file(folder, obj_file_.filename().replace_extension(".mtl")));
}

void MaterialLibrary::read_file(const std::string& name, const std::optional<fs::path>& file) {
    const fs::path folder = obj_file_.parent_path();
    std::vector<fs::path>& files = imported_.model.files;
    const fs::path path = file ? canonical(*file) : folder / with_slashes(name);
    if (std::ranges::count(files, path) > 0) return;
    files.push_back(path);
    try {
        if (!file) throw Refusal{std::generic_category().message(ENOENT)};
        const bool is_elsewhere = file->parent_path() != folder;
        for (auto& [material_name, material] : materials_in(*file)) {
            for (std::string& image : material.images) {
                const auto found = is_elsewhere ? find_named_file(file->parent_path(), image) : std::nullopt;
                if (found) image = found->lexically_proximate(folder);
                imported_.named_images.push_back(image);
            }
            entries_[material_name] = {material.converted(), material.images};
        }
    } catch (const Refusal& refusal) {
        lacks_a_file_ = true;
        imported_.model.warnings.push_back(fmt::format("the MTL file {}: {}", quoted_file(name), refusal.message));
    }
}

std::optional<ModelMaterial> MaterialLibrary::use(const std::string& name) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) {
        // Exporters write these names for faces with no material.
        const bool is_placeholder =
            name.empty() || name == "(null)" || same_word(name, "none") || same_word(name, "default");
        if (!lacks_a_file_ && !is_placeholder && !entries_.empty())
            imported_.model.warnings.push_back(fmt::format("the material {}: no MTL file has it", in_quotes(name)));
        return std::nullopt;
    }
    ModelMaterial material = entry->second.material;
    for (const auto member : texture_maps) {
        if (std::optional<TextureMap>& map = material.*member) {
            imported_.images.push_back({entry->second.images[map->image]});
            map->image = static_cast<std::uint32_t>(imported_.images.size() - 1);
        }
    }
    return material;
}

}  // namespace minirt
