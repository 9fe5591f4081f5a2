#include "minirt/scene/element.hpp"

#include <span>
#include <utility>

#include "minirt/scene/description.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"
#include "minirt/scene/overloaded.hpp"

namespace minirt {
namespace {

/// Calls `visit` with the slots of one kind, as a span.
template <class AnyScene, class Visitor>
auto with_slots(AnyScene& scene, Id::Kind kind, Visitor visit) {
    switch (kind) {
        case Id::Kind::object:
            return visit(std::span(scene.objects));
        case Id::Kind::light:
            return visit(std::span(scene.lights));
        case Id::Kind::camera:
            return visit(std::span(scene.cameras));
        case Id::Kind::group:
            return visit(std::span(scene.groups));
        case Id::Kind::copy:
            return visit(std::span(scene.copies));
        case Id::Kind::key:
            return visit(std::span(scene.keys));
        case Id::Kind::material:
            return visit(std::span(scene.named_materials));
        case Id::Kind::ambient:
            return visit(std::span(&scene.ambient, 1));
        case Id::Kind::sky:
            return visit(std::span(&scene.sky, 1));
        case Id::Kind::render:
            return visit(std::span(&scene.render, 1));
        case Id::Kind::resolution:
            break;
    }
    return visit(std::span(&scene.resolution, 1));
}

template <class T>
std::optional<T>& slot_at(Slots<T>& slots, std::uint32_t index) {
    if (index >= slots.size()) slots.resize(index + std::size_t{1});
    return slots[index];
}

Body body_of(const Scene& scene, std::uint32_t index, Object object) {
    const Material own = own_part(scene.materials[std::exchange(object.material, 0)]);
    const auto name = scene.object_names.find(index);
    return {object, resolved(scene, own).value_or(own), name == scene.object_names.end() ? "" : name->second,
            scene.hierarchy.membership_of(index)};
}

/// Entries that the file's objects share never change; an object that departs from them gets one of its own.
std::uint32_t store_material(Scene& scene, std::uint32_t index, const Material& material) {
    const std::optional<Object>& before = scene.objects[index];
    if (material == scene.materials.front()) return 0;
    if (before && material == scene.materials[before->material]) return before->material;
    const auto [own, is_new] = scene.own_materials.try_emplace(index, scene.materials.size());
    if (is_new) scene.materials.emplace_back();
    scene.materials[own->second] = material;
    return own->second;
}

void store_body(Scene& scene, std::uint32_t index, const Body& body) {
    std::optional<Object>& slot = slot_at(scene.objects, index);
    Object object = body.object;
    Material material = body.material;
    material.builds_on_file = std::get<Body>(describe(object.shape).blank).material.builds_on_file;
    object.material = store_material(scene, index, own_part(material));
    slot = object;
    scene.hierarchy.set_membership(index, body.membership);
    if (!body.name.empty()) scene.object_names[index] = body.name;
}

void forget_name(Scene& scene, Id id) {
    if (id.kind == Id::Kind::object) scene.object_names.erase(id.index);
    if (id.kind == Id::Kind::key && has_element(scene, id)) {
        const auto named = scene.key_slots.find(scene.keys[id.index]->target);
        named->second.erase(id.index);
        if (named->second.empty()) scene.key_slots.erase(named);
    }
    if (id.kind != Id::Kind::material || id.index >= scene.named_materials.size()) return;
    if (const auto& named = scene.named_materials[id.index]) scene.material_slots.erase(named->name);
}

/// Enters a light, a group or a copy in the hierarchy, or takes it out.
void set_listed(Scene& scene, Id id, bool is_listed) {
    if (id.kind == Id::Kind::object || !has_element(scene, id)) return;
    Hierarchy& hierarchy = scene.hierarchy;
    const auto set_in = [&](const std::string& name, std::set<Id> Hierarchy::Node::*list) {
        const std::uint32_t node = hierarchy.node_index(name);
        if (!is_listed) (hierarchy.nodes[node].*list).erase(id);
        if (is_listed && node != 0) (hierarchy.nodes[node].*list).insert(id);
    };
    set_in(membership_of(scene, id).group, &Hierarchy::Node::members);
    if (id.kind == Id::Kind::copy) set_in(scene.copies[id.index]->source, &Hierarchy::Node::copies);
    if (id.kind != Id::Kind::group) return;
    const std::uint32_t node = hierarchy.node_index(scene.groups[id.index]->name);
    std::optional<std::uint32_t>& group = hierarchy.nodes[node].group;
    if (is_listed) group = id.index;
    if (!is_listed && group == id.index) group.reset();
}

}  // namespace

Id::Kind kind_of(const Element& element) {
    using enum Id::Kind;
    return std::visit(Overloaded{[](const Body&) { return object; }, [](const Light&) { return light; },
                                 [](const Camera&) { return camera; }, [](const NamedMaterial&) { return material; },
                                 [](const Group&) { return group; }, [](const Copy&) { return copy; },
                                 [](const Keyframe&) { return key; }, [](const Ambient&) { return ambient; },
                                 [](const Sky&) { return sky; }, [](const Resolution&) { return resolution; },
                                 [](const RenderSettings&) { return render; }},
                      element);
}

std::uint32_t slot_count(const Scene& scene, Id::Kind kind) {
    return with_slots(scene, kind, [](auto slots) { return static_cast<std::uint32_t>(slots.size()); });
}

bool has_element(const Scene& scene, Id id) {
    return with_slots(scene, id.kind, [&](auto slots) { return id.index < slots.size() && slots[id.index]; });
}

std::vector<Id> ids_of(const Scene& scene, Id::Kind kind) {
    std::vector<Id> ids;
    with_slots(scene, kind, [&](auto slots) {
        for (std::uint32_t index = 0; index < slots.size(); ++index) {
            if (slots[index]) ids.push_back({kind, index});
        }
    });
    return ids;
}

std::optional<Element> get_element(const Scene& scene, Id id) {
    const Overloaded whole{
        [&](const Object& object) -> Element { return body_of(scene, id.index, object); },
        [](const Light& light) { return std::visit([](const auto& one) -> Element { return one; }, light); },
        [&](const NamedMaterial& named) -> Element {
            return NamedMaterial{named.name, resolved(scene, named).value_or(named.material)};
        },
        [](const auto& other) -> Element { return other; },
    };
    return with_slots(scene, id.kind, [&](auto slots) -> std::optional<Element> {
        if (id.index >= slots.size()) return std::nullopt;
        const auto& slot = slots[id.index];
        return slot ? std::optional(whole(*slot)) : std::nullopt;
    });
}

void set_element(Scene& scene, Id id, const std::optional<Element>& element) {
    forget_name(scene, id);
    set_listed(scene, id, false);
    if (!element) {
        if (id.kind == Id::Kind::object) scene.hierarchy.set_membership(id.index, {});
        if (has_element(scene, id)) with_slots(scene, id.kind, [&](auto slots) { slots[id.index].reset(); });
        return;
    }
    const Overloaded store{
        [&](const Body& body) { store_body(scene, id.index, body); },
        [&](const Light& light) { slot_at(scene.lights, id.index) = light; },
        [&](const Camera& camera) { slot_at(scene.cameras, id.index) = camera; },
        [&](const NamedMaterial& named) {
            slot_at(scene.named_materials, id.index) = NamedMaterial{named.name, own_part(named.material)};
            scene.material_slots[named.name] = id.index;
        },
        [&](const Group& group) { slot_at(scene.groups, id.index) = group; },
        [&](const Copy& copy) { slot_at(scene.copies, id.index) = copy; },
        [&](const Keyframe& key) {
            slot_at(scene.keys, id.index) = key;
            scene.key_slots[key.target].insert(id.index);
        },
        [&](const Ambient& ambient) { scene.ambient = ambient; },
        [&](const Sky& sky) { scene.sky = sky; },
        [&](const Resolution& resolution) { scene.resolution = resolution; },
        [&](const RenderSettings& settings) { scene.render = settings; },
    };
    std::visit(store, *element);
    set_listed(scene, id, true);
}

Id next_id(const Scene& scene, Id::Kind kind) {
    const bool single = kind > Id::Kind::material;
    return {kind, single ? 0 : slot_count(scene, kind)};
}

Id add_element(Scene& scene, const Element& element) {
    const Id id = next_id(scene, kind_of(element));
    set_element(scene, id, element);
    return id;
}

}  // namespace minirt
