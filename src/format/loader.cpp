#include "format/loader.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <utility>

#include "format/file_kinds.hpp"
#include "format/key_resolver.hpp"
#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/format/asset_files.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/start_view.hpp"

namespace minirt {
namespace {

constexpr std::string_view too_many_lights_message = "the scene is past the limit of 1,024 lights and lamps";

void refuse_other_kinds_of_file(std::string_view start, std::size_t size) {
    const FileKind* kind = recognise_non_scene(start, size);
    if (kind == nullptr) return;
    throw Refusal{
        fmt::format("this is {}, not a scene{}{}", kind->name, kind->advice.empty() ? "" : "; ", kind->advice)};
}

}  // namespace

void warn_of_omissions(std::span<const Model> models, Problems& problems) {
    Problems omissions = problems.fork();
    for (const Model& model : models) {
        for (const std::string& warning : model.contents->warnings)
            omissions.warn("model", warning, {}, [&] { return omission_message(model, warning); });
    }
    problems.merge(omissions);
}

Loader::Loader(Scene& scene, Source& source, const std::filesystem::path& folder, Problems& problems,
               const ReadControl& control)
    : scene_(scene),
      source_(source),
      problems_(problems),
      stop_(control.stop),
      resolver_(scene, source, folder, control),
      groups_(scene, source) {}

void Loader::load(LineStream& lines) {
    refuse_other_kinds_of_file(source_.bytes, lines.size());
    while (const std::optional<std::string_view> text = lines.next()) take_line(*text);
    if (!has_lines_) throw Refusal{"the file has no elements; a scene has lines such as: sp 0,0,0 2 255,0,0"};
    resolver_.resolve_sky_and_materials(problems_);
    groups_.resolve_groups(problems_);
    read_objects();
    resolver_.warn_of_guesses(problems_);
    if (light_line_count(scene_) > limits::lights) throw Refusal{std::string(too_many_lights_message)};
    groups_.check_copies();
    aim_cameras();
    resolve_keys(scene_, source_, problems_);
}

bool Loader::has_shapes() const {
    return std::ranges::any_of(scene_.objects, [](const auto& object) { return object.has_value(); });
}

void Loader::check_stop() const {
    if (stop_.stop_requested()) throw Refusal{"the load was cancelled"};
}

void Loader::take_line(std::string_view text) {
    check_stop();
    const std::string_view identifier = first_word(text);
    if (identifier.empty()) return;
    has_lines_ = true;
    const Description* description = find_description(identifier);
    if (description == nullptr) return report_unknown(text, identifier);
    const auto start = static_cast<std::uint32_t>(offset_in(source_.bytes, text));
    if (std::holds_alternative<Body>(description->blank)) {
        std::vector<std::uint32_t>& starts = source_.starts(Id::Kind::object);
        if (starts.size() == limits::objects) throw Refusal{"the scene is past the limit of 10 million objects", start};
        starts.push_back(start);
        return;
    }
    read_line(text, *description, line_, problems_);
    if (line_.usable) return take_element(start);
    if (const auto* named = std::get_if<NamedMaterial>(&line_.element)) resolver_.excuse(named->name);
    if (const auto* group = std::get_if<Group>(&line_.element)) groups_.excuse(group->name);
}

void Loader::report_unknown(std::string_view text, std::string_view identifier) {
    line_.tokens.split(text);
    if (has_binary(line_.tokens.code())) throw Refusal{std::string(not_text_message), offset_in(source_.bytes, text)};
    problems_.fail(identifier, identifier,
                   [&] { return "unknown element " + in_quotes(identifier) + identifier_suggestion(identifier); });
}

Id Loader::id_for_line() const {
    if (const auto* named = std::get_if<NamedMaterial>(&line_.element)) {
        const auto slot = scene_.material_slots.find(named->name);
        if (slot != scene_.material_slots.end()) return {Id::Kind::material, slot->second};
    }
    return next_id(scene_, kind_of(line_.element));
}

void Loader::take_element(std::uint32_t start) {
    if (const auto* group = std::get_if<Group>(&line_.element); group != nullptr && find_group(scene_, group->name)) {
        return problems_.fail(group->name, line_.text_of(line_.places.front()), [&] {
            return fmt::format("a second group {}; give it another name, or use copy to draw the first again",
                               in_quotes(group->name));
        });
    }
    const Id id = id_for_line();
    if (id.kind == Id::Kind::light && id.index == limits::lights)
        throw Refusal{std::string(too_many_lights_message), start};
    if (id.index == limits::objects)
        throw Refusal{"the scene is past the limit of 10 million elements of one kind", start};
    std::vector<std::uint32_t>& starts = source_.starts(id.kind);
    const std::string_view identifier = line_.tokens.text(0, id.kind == Id::Kind::material ? 2 : 1);
    if (id.index == starts.size()) {
        starts.push_back(start);
    } else if (id.kind == Id::Kind::ambient) {
        source_.overridden.emplace(id, start);
        return problems_.fail("A", identifier, [] { return "a second ambient light; a scene has at most one"; });
    } else {
        source_.overridden.emplace(id, std::exchange(starts[id.index], start));
        problems_.warn("again", line_.description->noun, identifier,
                       [&] { return in_quotes(identifier) + " is repeated; the last one counts"; });
    }
    set_element(scene_, id, line_.element);
}

void Loader::read_objects() {
    // Batches of a fixed size, so that the report does not depend on the threads.
    constexpr std::uint32_t batch = 4096;
    const auto count = static_cast<std::uint32_t>(source_.starts(Id::Kind::object).size());
    // With room to spare, so that the first object added in the editor does not move them all.
    scene_.objects.reserve(count + count / 16);
    scene_.objects.resize(count);
    std::vector<Problems> found((count + batch - 1) / batch, problems_.fork());
    std::vector<std::vector<GroupResolver::Member>> members(found.size());
    const auto read_batch = [&](std::uint32_t i) {
        if (!stop_.stop_requested()) members[i] = read_objects(i * batch, std::min(count, (i + 1) * batch), found[i]);
    };
    if (found.size() == 1) {
        read_batch(0);
    } else {
        tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(found.size()), read_batch);
    }
    check_stop();
    for (const Problems& problems : found) problems_.merge(problems);
    Problems of_members = problems_.fork();
    for (const auto& batch_members : members) groups_.add_members(batch_members, of_members);
    problems_.merge(of_members);
}

/// Returns those of them that say anything about groups.
std::vector<GroupResolver::Member> Loader::read_objects(std::uint32_t first, std::uint32_t last, Problems& problems) {
    std::vector<GroupResolver::Member> members;
    Line line;
    for (std::uint32_t index = first; index < last; ++index) {
        std::uint32_t& start = source_.starts(Id::Kind::object)[index];
        const std::string_view text = line_at(source_.bytes, start);
        read_line(text, *find_description(first_word(text)), line, problems);
        if (line.has_attributes() || !line.extras.empty()) resolver_.resolve_object(index, line, problems);
        if (line.usable) {
            const Body& body = std::get<Body>(line.element);
            scene_.objects[index] = body.object;
            if (line.has_attributes() && body.membership != Membership{})
                members.push_back(groups_.member_for(index, body.membership));
        } else {
            start = Source::no_line;
        }
    }
    return members;
}

void Loader::aim_cameras() {
    std::optional<dvec3> middle;
    for (const Id id : ids_of(scene_, Id::Kind::camera)) {
        std::optional<Camera>& camera = scene_.cameras[id.index];
        if (!camera || camera->direction != dvec3(0)) continue;
        if (!middle) middle = middle_of(scene_);
        const dvec3 towards = *middle - camera->position;
        const Field& direction = *describe(*camera).find("direction");
        camera->direction = towards == dvec3(0) ? Camera{}.direction : std::get<dvec3>(tidied(direction, towards));
        source_.as_loaded[id] = words_of(*camera);
    }
}

}  // namespace minirt
