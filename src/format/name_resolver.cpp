#include "format/name_resolver.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// From the line's first material attribute to its last.
std::string_view material_text(const Line& line) {
    std::string_view text;
    for (const Place& place : line.places) {
        if (place.field->of_material)
            text = spanning(text.empty() ? line.tokens.at(place.first - 1).text : text, line.text_of(place));
    }
    return text;
}

bool is_model_line(const Line& line) {
    return std::get<Mesh>(std::get<Body>(line.element).object.shape).has_file_materials;
}

}  // namespace

std::size_t NameResolver::MaterialHash::operator()(const Material& m) const {
    const Colour checker = m.checker.value_or(Colour(0));
    std::size_t hash = std::hash<std::string>()(m.base) + m.given + (std::size_t{m.texture.value_or(0)} << 16U) +
                       (std::size_t{m.bump.value_or(0)} << 40U) + (std::size_t{m.normal.value_or(0)} << 52U);
    for (const double number :
         {m.diffuse, m.specular, m.shininess, m.reflect, m.transmit, m.ior, m.blur, m.emit, m.lamp, m.tile, m.metallic,
          m.roughness.value_or(0), m.falloff, double{(checker.r * 256 + checker.g) * 256 + checker.b}}) {
        hash = (hash ^ (hash >> 29U) ^ std::bit_cast<std::uint64_t>(number + 0.0)) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

/// Reads the files that a line names into the scene, and into its element. False if one of them cannot be read.
bool NameResolver::resolve_files(Line& line, Problems& problems) {
    bool all_read = true;
    for (const Place& place : line.places) {
        const Field& field = *place.field;
        if (!field.names_file() || !place.sound || line.place_of(field) != &place) continue;
        const std::string name(line.unquoted(place));
        try {
            const std::scoped_lock lock(files_mutex_);
            field.set(line.element, field.type == Field::Type::model ? assets_.model(name, is_model_line(line))
                                                                     : assets_.texture(name));
        } catch (const std::runtime_error& error) {
            all_read = false;
            line.spoil(&field);
            problems.fail(name, line.text_of(place), [&] { return error.what(); });
        }
    }
    return all_read;
}

void NameResolver::report_unknown(const Line& line, const Material& material, Problems& problems) const {
    if (excused_.contains(material.base)) return;
    problems.fail(material.base, line.text_of(*line.place_of(*line.description->find("material"))), [&] {
        if (scene_.material_slots.contains(material.base)) {
            return fmt::format("the material {} builds on an unknown one, on itself, or on more than {} others",
                               in_quotes(material.base), limits::material_depth - 1);
        }
        const std::vector<std::string> names = material_names(scene_);
        return "unknown material " + in_quotes(material.base) +
               suggestion(material.base, std::vector<std::string_view>(names.begin(), names.end()));
    });
}

void NameResolver::leave_out(Id id) {
    remove_element(scene_, id);
    source_.starts(id.kind)[id.index] = Source::no_line;
}

void NameResolver::resolve_files_of(Id id, Problems& problems) {
    Line line = reread(line_at(source_.bytes, source_.start_of(id)));
    if (resolve_files(line, problems)) return set_element(scene_, id, line.element);
    if (const auto* named = std::get_if<NamedMaterial>(&line.element)) excuse(named->name);
    leave_out(id);
}

bool NameResolver::check_named_material(Id id, Problems& problems) {
    const NamedMaterial named = scene_.named_materials[id.index].value_or(NamedMaterial{});
    const std::optional<Material> whole = resolved(scene_, named);
    const std::optional<std::string> problem = whole ? material_problem(*whole, nullptr) : std::nullopt;
    if (whole && !problem) return true;
    const Line line = reread(line_at(source_.bytes, source_.start_of(id)));
    if (problem) problems.fail(*problem, material_text(line), [&] { return *problem; });
    if (!whole) report_unknown(line, named.material, problems);
    excuse(named.name);
    return false;
}

void NameResolver::resolve_sky_and_materials(Problems& problems) {
    Problems found = problems.fork();
    for (const Id::Kind kind : {Id::Kind::sky, Id::Kind::material}) {
        for (const Id id : ids_of(scene_, kind)) resolve_files_of(id, found);
    }
    // Leaving one material out may break those that build on it.
    for (bool again = true; again;) {
        std::vector<Id> broken = ids_of(scene_, Id::Kind::material);
        std::erase_if(broken, [&](Id id) { return check_named_material(id, found); });
        for (const Id id : broken) leave_out(id);
        again = !broken.empty();
    }
    problems.merge(found);
}

/// False if some of the material had to go.
bool NameResolver::check_material(Line& line, Problems& problems) const {
    Body& body = std::get<Body>(line.element);
    Material& material = body.material;
    const std::optional<Material> whole = resolved(scene_, material);
    if (!whole) {
        report_unknown(line, material, problems);
        material.base.clear();
    }
    const std::optional<std::string> problem = material_problem(whole ? *whole : material, &body.object.shape);
    if (problem) {
        problems.fail(*problem, material_text(line), [&] { return *problem; });
        material.base.clear();
        material.reflect = material.transmit = material.lamp = 0;
    }
    return whole && !problem;
}

std::uint32_t NameResolver::shared_index(const Material& material) {
    // A scene with more materials than this has one for each object, and a table of them all would only be slow.
    constexpr std::size_t most_shared = 16384;
    if (const auto known = indices_.find(material); known != indices_.end()) return known->second;
    const auto index = static_cast<std::uint32_t>(scene_.materials.size());
    if (index < most_shared) indices_.emplace(material, index);
    if (index == most_shared) scene_.materials.reserve(index + scene_.objects.size());
    scene_.materials.push_back(material);
    return index;
}

void NameResolver::resolve_object(std::uint32_t index, Line& line, Problems& problems) {
    const bool files_read = resolve_files(line, problems);
    const bool is_material_sound = check_material(line, problems);
    const bool as_written = !guesses_.apply(line, problems) && is_material_sound && files_read;
    if (!line.usable || (as_written && !line.has_attributes())) return;
    if (!as_written) {
        const std::scoped_lock lock(files_mutex_);
        source_.as_loaded[{Id::Kind::object, index}] = words_of(line.element, scene_.textures, scene_.models);
    }
    Body& body = std::get<Body>(line.element);
    const Material own = own_part(body.material);
    const std::scoped_lock lock(materials_mutex_);
    body.object.material = shared_index(own);
    if (!body.name.empty()) scene_.object_names.emplace(index, body.name);
}

}  // namespace minirt
