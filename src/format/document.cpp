#include "minirt/format/document.hpp"

#include <stdexcept>

#include "format/input_files.hpp"
#include "format/rewrite.hpp"
#include "format/text.hpp"
#include "minirt/image/atomic_file.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) { return behind_links(file).parent_path(); }

/// With links followed, since `..` leads out of the real folder.
fs::path real_folder(const fs::path& folder) { return weakly_canonical(absolute(folder / ".")); }

/// `name`, which is relative to the folder `from`, as seen from the folder `to`.
std::string rebased(const std::string& name, const fs::path& from, const fs::path& to) {
    const fs::path path = name;
    if (path.is_absolute()) return name;
    std::string result = (real_folder(from / path.parent_path()) / path.filename()).lexically_proximate(to).string();
    if (!is_writable_text(result))
        throw std::runtime_error("a scene there could not name the file " + in_quotes(result));
    return result;
}

/// Adds every element that names a file.
void add_file_users(const Scene& scene, std::set<Id>& ids) {
    for (const Id::Kind kind : {Id::Kind::sky, Id::Kind::material}) {
        for (const Id id : ids_of(scene, kind)) ids.insert(id);
    }
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        if (!object) continue;
        const Material& material = scene.materials[object->material];
        if (material.texture || material.bump || material.normal || std::holds_alternative<Mesh>(object->shape))
            ids.insert({Id::Kind::object, index});
    }
}

/// The scene's textures and models as a file in another folder names them, and the elements that this touches.
FileNames names_for(const Scene& scene, const fs::path& from, const fs::path& to, std::set<Id>& touched) {
    FileNames names{scene.textures, scene.models};
    if ((names.textures.empty() && names.models.empty()) || real_folder(from) == real_folder(to)) return names;
    for (Texture& texture : names.textures) texture.file = rebased(texture.file, from, real_folder(to));
    for (Model& model : names.models) model.file = rebased(model.file, from, real_folder(to));
    add_file_users(scene, touched);
    return names;
}

}  // namespace

Document::Document() : Document(std::make_shared<const Source>(), {}) {}

Document::Document(std::shared_ptr<const Source> source, fs::path path, const std::optional<fs::path>& folder)
    : source_(std::move(source)),
      path_(std::move(path)),
      folder_(folder.value_or(folder_of(path_))),
      saved_(std::make_shared<const LineChanges>()) {}

std::string_view Document::original() const { return source_->bytes; }

std::size_t Document::line_of(Id id) const {
    const std::uint32_t start = source_->start_of(id);
    if (start == Source::no_line) return 0;
    const std::string_view bytes = source_->bytes;
    std::size_t line = 1;
    for (std::size_t at = 0; at < start; ++at)
        line += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
    return line;
}

std::optional<dvec3> Document::target_of(Id id) const {
    if (source_->start_of(id) == Source::no_line) return std::nullopt;
    const Line line = reread(line_at(source_->bytes, source_->start_of(id)));
    for (const Place& place : line.places) {
        const auto part = [&](std::size_t i) { return line.tokens.at(place.first + i); };
        if (place.field->type == Field::Type::direction && part(0).kind == Token::Kind::at)
            return dvec3(part(1).number, part(2).number, part(3).number);
    }
    return std::nullopt;
}

std::set<Id> Document::touched_with(std::span<const Id> edited) const {
    std::set<Id> touched(edited.begin(), edited.end());
    for (const auto& line : saved_->lines) touched.insert(line.first);
    return touched;
}

std::string Document::text(const Scene& scene, std::span<const Id> edited) const {
    return rewritten(*source_, changes_to(*source_, scene, {scene.textures, scene.models}, touched_with(edited)));
}

std::function<std::string()> Document::snapshot(const Scene& scene, std::span<const Id> edited) const {
    LineChanges changes = changes_to(*source_, scene, {scene.textures, scene.models}, {edited.begin(), edited.end()});
    return [source = source_, saved = saved_, changes = std::move(changes)] {
        return rewritten(*source, changes, *saved);
    };
}

std::string Document::save(Scene& scene, std::span<const Id> edited, const fs::path& file) {
    require_not_asset(scene, file);
    std::set<Id> touched = touched_with(edited);
    FileNames names = names_for(scene, folder_, folder_of(file), touched);
    auto changes = std::make_shared<const LineChanges>(changes_to(*source_, scene, names, touched));
    std::string bytes = rewritten(*source_, *changes);
    write_atomically(file, bytes);
    scene.textures = std::move(names.textures);
    scene.models = std::move(names.models);
    saved_ = std::move(changes);
    path_ = file;
    folder_ = folder_of(file);
    return bytes;
}

void Document::save_copy(const Scene& scene, std::span<const Id> edited, const fs::path& file) const {
    std::set<Id> touched = touched_with(edited);
    const FileNames names = names_for(scene, folder_, folder_of(file), touched);
    write_atomically(file, rewritten(*source_, changes_to(*source_, scene, names, touched)));
}

void Document::require_not_asset(const Scene& scene, const fs::path& output) const {
    if (!same_file(output, path_)) require_not_named(output, scene, *source_, folder_);
}

void Document::require_not_input(const Scene& scene, const fs::path& output) const {
    // A scene with no path may have come from a file through standard input.
    if (same_file(path_.empty() ? "/dev/stdin" : path_, output)) {
        throw std::runtime_error("cannot write " + output.string() + ": it would overwrite the scene");
    }
    require_not_asset(scene, output);
}

}  // namespace minirt
