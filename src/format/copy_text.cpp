#include <algorithm>

#include "format/excerpt.hpp"
#include "format/source.hpp"
#include "minirt/format/clipboard.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt {

std::set<Id> with_dependencies(const Scene& scene, std::vector<Id> ids) {
    std::set<Id> all;
    while (!ids.empty()) {
        const Id id = ids.back();
        ids.pop_back();
        if (!has_element(scene, id) || !all.insert(id).second) continue;
        if (id.kind == Id::Kind::group)
            ids.insert(ids.end(), members_of(scene, id).begin(), members_of(scene, id).end());
        if (id.kind == Id::Kind::copy) ids.push_back(find_group(scene, scene.copies[id.index]->source).value());
        if (id.kind != Id::Kind::object && id.kind != Id::Kind::material) continue;
        const Material& material = id.kind == Id::Kind::object ? scene.materials[scene.objects[id.index]->material]
                                                               : scene.named_materials[id.index]->material;
        if (const auto base = scene.material_slots.find(material.base); base != scene.material_slots.end())
            ids.push_back({Id::Kind::material, base->second});
    }
    return all;
}

FileNames absolute_names(const Scene& scene, const std::filesystem::path& folder) {
    FileNames names{scene.textures, scene.models};
    const auto make_absolute = [&](std::string& name) {
        std::error_code error;
        const std::filesystem::path file = absolute(folder / name, error);
        const std::string whole = weakly_canonical(file.parent_path(), error) / file.filename();
        if (!error && is_writable_text(whole)) name = whole;
    };
    for (Texture& texture : names.textures) make_absolute(texture.file);
    for (Model& model : names.models) make_absolute(model.file);
    return names;
}

std::string line_for(const Element& element, const FileNames& files) {
    return spelled_line(describe(element), words_of(element, files.textures, files.models)) + '\n';
}

std::string clipboard_text(const Scene& scene, std::span<const Id> ids, const std::filesystem::path& folder,
                           const std::map<Id, Element>& replacements) {
    const std::set<Id> chosen(ids.begin(), ids.end());
    const std::set<Id> all = with_dependencies(scene, {ids.begin(), ids.end()});
    const FileNames files = absolute_names(scene, folder);
    std::string text;
    for (const Id::Kind kind : all_kinds) {
        for (auto id = all.lower_bound({kind, 0}); id != all.end() && id->kind == kind; ++id) {
            const std::optional<Id> parent = parent_of(scene, *id);
            const bool is_outermost = !parent || !all.contains(*parent);
            const auto replacement = is_outermost ? replacements.find(*id) : replacements.end();
            Element element = replacement != replacements.end() ? replacement->second : get_element(scene, *id).value();
            if (Membership* membership = is_outermost ? membership_of(element) : nullptr)
                *membership = {.is_hidden = membership->is_hidden || !chosen.contains(*id),
                               .is_locked = membership->is_locked};
            text += line_for(element, files);
        }
    }
    return text;
}

}  // namespace minirt
