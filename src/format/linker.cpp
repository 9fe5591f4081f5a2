#include "format/linker.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>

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

}  // namespace

std::size_t Linker::MaterialHash::operator()(const Material& m) const {
    const Colour checker = m.checker.value_or(Colour(0));
    std::size_t hash = std::hash<std::string>()(m.base) + m.given + (std::size_t{m.texture.value_or(0)} << 16U) +
                       (std::size_t{m.bump.value_or(0)} << 40U);
    for (const double number : {m.diffuse, m.specular, m.shininess, m.reflect, m.transmit, m.ior, m.blur, m.emit,
                                m.lamp, m.tile, double{(checker.r * 256 + checker.g) * 256 + checker.b}}) {
        hash = (hash ^ (hash >> 29U) ^ std::bit_cast<std::uint64_t>(number + 0.0)) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

bool Linker::link_files(Line& line, Problems& problems) {
    bool all_read = true;
    for (const Place& place : line.places) {
        const Field& field = *place.field;
        if (!field.names_file() || !place.sound || line.place_of(field) != &place) continue;
        const std::string name(line.unquoted(place));
        try {
            const std::scoped_lock lock(mutex_);
            field.set(line.element, field.type == Field::Type::model ? assets_.model(name) : assets_.texture(name));
        } catch (const std::runtime_error& error) {
            all_read = false;
            line.spoil(&field);
            problems.fail(name, line.text_of(place), [&] { return error.what(); });
        }
    }
    return all_read;
}

void Linker::report_unknown(const Line& line, const Material& material, Problems& problems) const {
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

void Linker::check_named_materials(Problems& problems) {
    // Removing one may break those that build on it.
    for (std::vector<Id> broken{Id{}}; !broken.empty();) {
        broken.clear();
        for (const Id id : ids_of(scene_, Id::Kind::material)) {
            const NamedMaterial named = scene_.named_materials[id.index].value_or(NamedMaterial{});
            const std::optional<Material> whole = resolved(scene_, named);
            const std::optional<std::string> problem = whole ? material_problem(*whole, nullptr) : std::nullopt;
            if (whole && !problem) continue;
            const Line line = reread(line_at(source_.bytes, source_.start_of(id)));
            if (problem) problems.fail(*problem, material_text(line), [&] { return *problem; });
            if (!whole) report_unknown(line, named.material, problems);
            excuse(named.name);
            broken.push_back(id);
        }
        for (const Id id : broken) {
            remove_element(scene_, id);
            source_.starts(id.kind)[id.index] = Source::no_line;
        }
    }
}

/// False if some of the material had to go.
bool Linker::check_material(Line& line, Problems& problems) const {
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

std::uint32_t Linker::shared_index(const Material& material) {
    const auto [entry, is_new] = indices_.try_emplace(material, scene_.materials.size());
    if (is_new) scene_.materials.push_back(material);
    return entry->second;
}

void Linker::link_object(std::uint32_t index, Line& line, Problems& problems) {
    const bool files_read = link_files(line, problems);
    const bool as_written = check_material(line, problems) && files_read;
    if (!line.usable) return;
    Body& body = std::get<Body>(line.element);
    const Material own = own_part(body.material);
    const std::scoped_lock lock(mutex_);
    body.object.material = shared_index(own);
    if (!body.name.empty()) scene_.object_names[index] = body.name;
    if (!as_written)
        source_.as_loaded[{Id::Kind::object, index}] = words_of(line.element, scene_.textures, scene_.models);
}

}  // namespace minirt
