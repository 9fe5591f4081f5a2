// Pasted text is loaded as a scene of its own, whose elements are then fitted to the open one.

#include <algorithm>
#include <new>

#include "format/excerpt.hpp"
#include "format/loader.hpp"
#include "format/pasted_elements.hpp"
#include "format/text.hpp"
#include "minirt/format/clipboard.hpp"

namespace minirt {
namespace {

/// A line for each of the scene's groups and materials that the text does not define, so that it may name them.
std::string stand_in_lines(const Scene& scene, std::string text) {
    std::set<std::string> groups;
    std::set<std::string> materials;
    bool has_lines = false;
    for (LineStream lines(text); const std::optional<std::string_view> line = lines.next();) {
        has_lines |= !first_word(*line).empty();
        const Description* description = find_description(first_word(*line));
        if (description == &describe(Group{})) groups.insert(std::get<Group>(reread(*line).element).name);
        if (description == &describe(NamedMaterial{}))
            materials.insert(std::get<NamedMaterial>(reread(*line).element).name);
    }
    if (!has_lines) throw Refusal{"there are no elements in it; those are lines such as: sp 0,0,0 2 255,0,0"};
    std::string stand_ins = "\n";
    for (const std::optional<Group>& group : scene.groups) {
        if (group && !groups.contains(group->name)) stand_ins += line_for(Group{group->name}, {});
    }
    for (const std::optional<NamedMaterial>& named : scene.named_materials) {
        if (named && !materials.contains(named->name)) stand_ins += line_for(NamedMaterial{named->name}, {});
    }
    return stand_ins;
}

/// Each of the scene's files under its own name and then under its absolute one, so that none is read again.
Scene with_files_of(const Scene& scene, const std::filesystem::path& folder) {
    Scene files{.textures = scene.textures, .models = scene.models};
    const FileNames again = absolute_names(scene, folder);
    files.textures.insert(files.textures.end(), again.textures.begin(), again.textures.end());
    files.models.insert(files.models.end(), again.models.begin(), again.models.end());
    return files;
}

/// Adds the files that were read for the text. One that lies within the scene's folder is named from there.
template <class Contents>
void adopt_files(std::vector<Asset<Contents>>& own, const std::vector<Asset<Contents>>& read,
                 const std::filesystem::path& folder) {
    std::error_code error;
    const std::filesystem::path home = weakly_canonical(absolute(folder / ".", error), error);
    for (std::size_t i = 2 * own.size(); i < read.size(); ++i) {
        Asset<Contents>& asset = own.emplace_back(read[i]);
        const std::filesystem::path within = std::filesystem::path(asset.file).lexically_relative(home);
        if (!within.empty() && *within.begin() != "..") asset.file = within;
    }
}

void adopt_files(Scene& scene, const Scene& read, const std::filesystem::path& folder, std::vector<Element>& elements) {
    for (Element& element : elements) {
        for (const Field& field : describe(element).fields) {
            if (!field.names_file() || !is_written(field, element)) continue;
            const auto known = static_cast<std::uint32_t>(field.type == Field::Type::model ? scene.models.size()
                                                                                           : scene.textures.size());
            const std::uint32_t index = std::get<std::uint32_t>(field.get(element));
            field.set(element, index < known ? index : index - known);
        }
    }
    adopt_files(scene.textures, read.textures, folder);
    adopt_files(scene.models, read.models, folder);
}

}  // namespace

Pasted read_clipboard(Scene& scene, std::string_view text, const std::filesystem::path& folder) {
    const std::string name = "the clipboard";
    Source source{.bytes = std::string(text)};
    Problems problems(source.bytes, Strictness::normal);
    Pasted pasted;
    try {
        source.bytes += stand_in_lines(scene, source.bytes);
        Scene read = with_files_of(scene, folder);
        LineStream lines(source.bytes);
        Loader(read, source, folder, problems, {}).load(lines);
        warn_of_omissions(std::span(read.models).subspan(2 * scene.models.size()), problems);
        pasted.report = problems.report(name, false);
        if (pasted.report.errors == 0) {
            const auto is_stand_in = [&](Id id) { return source.start_of(id) >= text.size(); };
            pasted.elements = pasted_elements(scene, read, is_stand_in, folder);
            adopt_files(scene, read, folder, pasted.elements);
        }
    } catch (const Refusal& refusal) {
        pasted.report = problems.report(name, refusal);
    } catch (const std::bad_alloc&) {
        pasted = {{}, problems.report(name, Refusal{"there is not enough memory for it"})};
    }
    pasted.report.verdict = "cannot paste";
    return pasted;
}

}  // namespace minirt
