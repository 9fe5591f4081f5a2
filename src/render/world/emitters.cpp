#include "render/world/emitters.hpp"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <map>

#include "minirt/image/srgb.hpp"
#include "render/world/face_emission.hpp"

namespace minirt {
namespace {

/// An aggregate, and the transform that leads from its tree's space to the world's.
struct Placement {
    const Aggregate& aggregate;
    std::uint32_t id = 0;
    const PrimitiveAttributes* overridden = nullptr;
    const Palette* palette = nullptr;  ///< Set within a `model` line.
    glm::dmat3 linear{1};
    dvec3 offset{};
};

/// A pattern's mean is not known, so it counts as grey. Any guess above zero gives the same picture in the end.
float luminance_of(const MaterialData& material, const vec3& colour) {
    const bool is_patterned = material.has_checker || material.colour_map != no_texture;
    return (material.emission - material.glow) * (is_patterned ? 0.5F : luminance(linear_from_srgb(colour)));
}

EmitterData triangle_emitter(const dvec3& a, const dvec3& ab, const dvec3& ac) {
    return {.position = a, .kind = emitter_triangle, .first = ab, .second = ac};
}

/// The box around one whose axes may be stretched and sheared. It is flat if that one is.
EmitterData box_emitter(const dvec3& centre, const glm::dmat3& axes, const dvec3& half_size) {
    const dvec3 x = normalize(axes[0]);
    const dvec3 y = normalize(cross(axes[2], axes[0]));
    const glm::dmat3 upright(x, y, cross(x, y));
    dvec3 around{};
    for (int axis = 0; axis < 3; ++axis) around += abs(axes[axis] * upright) * half_size[axis];
    if (half_size.y == 0) around.y = 0;
    return {.position = centre, .kind = emitter_box, .first = x, .second = y, .half_size = around};
}

std::optional<EmitterData> emitter_of(const Placement& place, Primitive primitive) {
    const Aggregate& aggregate = place.aggregate;
    const std::uint32_t index = primitive.index();
    if (primitive.is_triangles()) {
        const auto row = [&](int first) { return place.linear * dvec3(aggregate.triangles.vec3_at(index, first)); };
        return triangle_emitter(place.offset + row(triangle_row::a), row(triangle_row::ab), row(triangle_row::ac));
    }
    const auto placed = [&](const dvec3& point) {
        return place.offset + place.linear * (point - aggregate.bvh_origin);
    };
    if (primitive.is_spheres()) {
        const SphereRecord& sphere = aggregate.spheres[index];
        const glm::dmat3 half_axes = place.linear * sphere.radius;
        const double squared = dot(half_axes[0], half_axes[0]);
        const glm::dmat3 stretch = transpose(half_axes) * half_axes / squared - glm::dmat3(1);
        if (length(stretch[0]) + length(stretch[1]) + length(stretch[2]) > 1e-9)
            return box_emitter(placed(sphere.centre), place.linear, dvec3(sphere.radius));
        return EmitterData{
            .position = placed(sphere.centre), .kind = emitter_sphere, .half_size = dvec3(std::sqrt(squared))};
    }
    const ShapeRecord& record = aggregate.shapes[index];
    if (std::holds_alternative<Plane>(record.shape)) return std::nullopt;
    if (const auto* t = std::get_if<Triangle>(&record.shape))
        return triangle_emitter(placed(t->a), place.linear * (t->b - t->a), place.linear * (t->c - t->a));
    static const Scene no_models;
    return box_emitter(placed(middle_of({record.shape}, no_models)), place.linear * record.axes,
                       half_size_of({record.shape}, no_models));
}

/// The area that it shows, averaged over all directions.
float mean_projected_area(const EmitterData& emitter) {
    const vec3& half = emitter.half_size;
    if (emitter.kind == emitter_sphere) return glm::pi<float>() * half.x * half.x;
    if (emitter.kind == emitter_triangle) return float(length(cross(dvec3(emitter.first), dvec3(emitter.second))) / 4);
    return 2 * (half.x * half.y + half.y * half.z + half.z * half.x);
}

Aabb box_around(const EmitterData& emitter) {
    const dvec3 first = emitter.first;
    const dvec3 second = emitter.second;
    const dvec3 position = emitter.position;
    if (emitter.kind == emitter_triangle)
        return Aabb::around({position + min(min(first, second), 0.0), position + max(max(first, second), 0.0)}, {});
    dvec3 half = emitter.half_size;
    if (emitter.kind == emitter_box) half = glm::dmat3(abs(first), abs(second), abs(cross(first, second))) * half;
    return Aabb::around({position - half, position + half}, {});
}

class EmitterFinder {
  public:
    EmitterFinder(const World& world, std::vector<EmitterData>& found) : world_(world), found_(found) {}

    void search(const Placement& place) {
        if (place.aggregate.is_group) {
            for (const Primitive primitive : candidates_in(place.aggregate)) {
                if (found_.size() < EmitterTable::max_count) visit(place, primitive);
            }
            return;
        }
        for_each_primitive(place.aggregate, [&](Primitive primitive) { visit(place, primitive); });
    }

  private:
    template <class Use>
    void for_each_primitive(const Aggregate& aggregate, const Use& use) const {
        for (const Primitive unbounded : aggregate.planes) use(unbounded);
        aggregate.bvh.walk([&](NodeRef ref, const Aabb& /*box*/) {
            for (std::uint32_t n = 0; is_leaf(ref) && n < Primitive{ref}.count(); ++n) use(Primitive{ref}.member(n));
            return found_.size() < EmitterTable::max_count;
        });
    }

    /// A group's instances and glowing primitives, which are listed once for all its copies.
    const std::vector<Primitive>& candidates_in(const Aggregate& group) {
        const auto [entry, is_new] = candidates_.try_emplace(&group);
        std::vector<Primitive>& list = entry->second;
        if (!is_new) return list;
        for_each_primitive(group, [&](Primitive primitive) {
            const uint features = world_.materials[group.attributes_of(primitive).material].features;
            if (primitive.is_instance() || (features & feature_emission) != 0) list.push_back(primitive);
        });
        return list;
    }

    void visit(const Placement& place, Primitive primitive) {
        if (primitive.is_instance()) return enter(place, primitive.index());
        PrimitiveAttributes attributes =
            place.overridden != nullptr ? *place.overridden : place.aggregate.attributes_of(primitive);
        const FileMaterialData* from_file = nullptr;
        if (place.palette != nullptr) {
            from_file = &world_.models.file_materials[place.palette->first + attributes.material];
            attributes.colour = from_file->colour;
            attributes.material += world_.first_material_of(*place.palette);
        }
        const MaterialData& material = world_.materials[attributes.material];
        if ((material.features & feature_emission) == 0) return;
        std::optional<EmitterData> emitter = emitter_of(place, primitive);
        if (!emitter || std::isnan(emitter->position.x)) return;
        emitter->luminance = luminance_of(material, attributes.colour);
        if (from_file != nullptr)
            emitter->luminance +=
                emitted_luminance(world_.models, *from_file, *place.aggregate.mesh, attributes.object);
        emitter->space = place.id;
        emitter->primitive = primitive.ref;
        if (emitter->luminance > 0) found_.push_back(*emitter);
    }

    void enter(const Placement& place, std::uint32_t index) {
        const InstanceRecord& instance = place.aggregate.instances[index];
        const Aggregate& child = world_.models.aggregates[instance.aggregate];
        const PrimitiveAttributes* overridden =
            place.overridden == nullptr && instance.overrides_attributes ? &instance.attributes : place.overridden;
        const Palette* palette =
            instance.palette != InstanceRecord::none ? &world_.models.palettes[instance.palette] : place.palette;
        uint features = palette != nullptr ? palette->features : child.features;
        if (overridden != nullptr) features = world_.materials[overridden->material].features;
        // Most of the instances of a model that has a lamp in it are of other meshes.
        if (palette != nullptr && child.mesh != nullptr && child.mesh->materials.size() == 1)
            features = world_.materials[world_.first_material_of(*palette) + child.mesh->materials[0]].features;
        if ((features & feature_emission) == 0) return;
        const dvec3 origin = instance.position + instance.to_parent * child.bvh_origin - place.aggregate.bvh_origin;
        search({child, space_id(place.id, index), overridden, palette, place.linear * instance.to_parent,
                place.offset + place.linear * origin});
    }

    const World& world_;
    std::vector<EmitterData>& found_;
    std::map<const Aggregate*, std::vector<Primitive>> candidates_;
};

std::pair<uint, uint> key_of(const EmitterData& emitter) { return {emitter.space, emitter.primitive}; }

}  // namespace

EmitterTable::EmitterTable(const World& world) {
    if ((world.root.features & feature_emission) == 0) return;
    EmitterFinder(world, emitters).search({world.root});
    std::ranges::sort(emitters, {}, key_of);
    build_tree(world.root.triangles.width());
}

std::optional<std::uint32_t> EmitterTable::find(std::uint32_t space, Primitive primitive) const {
    const std::pair<uint, uint> key{space, primitive.ref};
    const auto found = std::ranges::lower_bound(emitters, key, {}, key_of);
    if (found == emitters.end() || key_of(*found) != key) return std::nullopt;
    return static_cast<std::uint32_t>(found - emitters.begin());
}

void EmitterTable::build_tree(int width) {
    std::vector<PrimRef> references;
    references.reserve(emitters.size());
    for (const EmitterData& emitter : emitters)
        references.push_back(PrimRef::of(box_around(emitter), references.size(), 0));
    const Bvh bvh(width, references, [](std::span<const PrimRef> members) { return leaf_bit | members[0].id(); });
    nodes = Blocks(width, light_row::count);
    nodes.commit(bvh.nodes().slot_count());
    root = bvh.root();
    leaf_slots.resize(emitters.size());
    parent_slots.resize(nodes.slot_count() / width);
    copy_node(bvh, root);
}

/// Returns the power of all that is under the node.
float EmitterTable::copy_node(const Bvh& bvh, NodeRef node) {
    float total = 0;
    for (std::uint32_t slot = node; slot < node + nodes.width(); ++slot) {
        const NodeRef child = bvh.child(slot);
        if (child == empty_node) continue;
        const std::uint32_t index = child & ~leaf_bit;
        (is_leaf(child) ? leaf_slots[index] : parent_slots[child / nodes.width()]) = slot;
        const float power =
            is_leaf(child) ? emitters[index].luminance * mean_projected_area(emitters[index]) : copy_node(bvh, child);
        const Bounds bounds = bvh.box(slot).bounds();
        nodes.set_vec3(slot, light_row::centre, bounds.centre());
        nodes.set_vec3(slot, light_row::half_size, bounds.size() / 2.0);
        nodes.at(slot, light_row::power) = power;
        nodes.set_word(slot, light_row::child, child);
        total += power;
    }
    return total;
}

}  // namespace minirt
