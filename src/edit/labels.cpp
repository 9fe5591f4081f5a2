#include "minirt/edit/labels.hpp"

#include <fmt/format.h>

#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"

namespace minirt {
namespace {

/// Empty if it has none.
std::string given_name(const Scene& scene, Id id) {
    if (id.kind != Id::Kind::object) return name_of(get_element(scene, id).value());
    if (const auto found = scene.object_names.find(id.index); found != scene.object_names.end()) return found->second;
    const auto* mesh = std::get_if<Mesh>(&scene.objects[id.index].value().shape);
    return mesh != nullptr ? std::filesystem::path(scene.models[mesh->model].file).filename().string() : "";
}

/// The same for all the elements that are numbered together: those of one kind, or the copies of one group.
const void* series_of(const Scene& scene, Id id) {
    if (id.kind == Id::Kind::copy) return &members_of(scene, id);
    return &describe(scene, id);
}

}  // namespace

std::string Labels::of(const Scene& scene, Id id) {
    if (!has_element(scene, id)) return {};
    if (std::string name = given_name(scene, id); !name.empty()) return name;
    const std::string_view noun = describe(scene, id).noun;
    if (id.kind > Id::Kind::material) return std::string(noun);
    const std::string label = fmt::format("{} {}", noun, number_of(scene, id));
    return id.kind == Id::Kind::copy ? scene.copies[id.index].value().source + ' ' + label : label;
}

std::uint32_t Labels::number_of(const Scene& scene, Id id) {
    auto& [numbers, counts] = numberings_[id.kind];
    while (numbers.size() <= id.index) {
        const Id next{id.kind, static_cast<std::uint32_t>(numbers.size())};
        numbers.push_back(has_element(scene, next) ? ++counts[series_of(scene, next)] : 0);
    }
    return numbers[id.index];
}

std::string label_of(const Scene& scene, std::span<const Id> ids) {
    return ids.size() == 1 ? label_of(scene, ids.front()) : fmt::format("{} things", ids.size());
}

const Description& describe(const Scene& scene, Id id) {
    return id.kind == Id::Kind::object ? describe(scene.objects[id.index].value().shape)
                                       : describe(get_element(scene, id).value());
}

std::string UniqueNames::like(const std::string& name) {
    const auto is_taken = [&](const std::string& tried) {
        return find_group(scene_, tried) || scene_.material_slots.contains(tried) || scene_.key_slots.contains(tried) ||
               made_.contains(tried);
    };
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    int& number = last_numbers_.try_emplace(stem, 1).first->second;
    std::string result = name;
    while (is_taken(result)) result = fmt::format("{}{}", stem, ++number);
    made_.insert(result);
    return result;
}

}  // namespace minirt
