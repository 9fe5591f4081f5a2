#include "format/pasted_elements.hpp"

#include <algorithm>
#include <unordered_map>

#include "format/excerpt.hpp"
#include "format/source.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// New names for one kind of element: "leg" becomes "leg2", and "leg2" becomes "leg3".
class Renaming {
  public:
    template <class IsTaken>
    void add(const std::string& name, IsTaken is_taken) {
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        int& number = next_numbers_.try_emplace(stem, 2).first->second;
        while (is_taken(stem + std::to_string(number))) ++number;
        names_[name] = stem + std::to_string(number++);
    }

    void apply(std::string& name) const {
        if (const auto found = names_.find(name); found != names_.end()) name = found->second;
    }

  private:
    std::unordered_map<std::string, std::string> names_;
    std::unordered_map<std::string, int> next_numbers_;
};

/// The lines of some elements and of all that they need, sorted. Of a group that only copies need, the pose is moot.
std::vector<std::string> definition_of(const Scene& scene, std::vector<Id> ids, const FileNames& files) {
    const std::set<Id> all = with_dependencies(scene, std::move(ids));
    std::vector<std::string> lines;
    for (const Id id : all) {
        const std::optional<Id> parent = parent_of(scene, id);
        if (id.kind != Id::Kind::group || (parent && all.contains(*parent)))
            lines.push_back(line_for(get_element(scene, id).value(), files));
    }
    std::ranges::sort(lines);
    return lines;
}

class PasteBuilder {
  public:
    PasteBuilder(const Scene& scene, const Scene& read, const std::function<bool(Id)>& is_stand_in,
                 const std::filesystem::path& folder)
        : scene_(scene),
          read_(read),
          is_stand_in_(is_stand_in),
          own_files_(absolute_names(scene, folder)),
          read_files_(absolute_names(read, folder)) {}

    std::vector<Element> build() {
        for (const Id id : ids_of(read_, Id::Kind::material)) settle_material(id);
        for (const Id id : ids_of(read_, Id::Kind::group)) share_group(id);
        for (const Id id : ids_of(read_, Id::Kind::group)) name_group(id);
        for (const Id::Kind kind : all_kinds) {
            for (const Id id : ids_of(read_, kind)) add(id);
        }
        return std::move(elements_);
    }

  private:
    bool are_alike(Id own, Id read) const {
        return definition_of(scene_, {own}, own_files_) == definition_of(read_, {read}, read_files_);
    }

    void settle_material(Id id) {
        const std::string& name = read_.named_materials[id.index]->name;
        const auto own = scene_.material_slots.find(name);
        const bool is_own = own != scene_.material_slots.end();
        if (is_stand_in_(id) || (is_own && are_alike({Id::Kind::material, own->second}, id))) {
            done_.insert(id);
        } else if (is_own || std::ranges::count(built_in_materials(), name, &NamedMaterial::name) > 0) {
            materials_.add(name, [&](const std::string& other) {
                return scene_.material_slots.contains(other) || read_.material_slots.contains(other);
            });
        }
    }

    /// A group that came only for its copies' sake is not pasted back into the scene that it came from.
    void share_group(Id id) {
        const Group& group = *read_.groups[id.index];
        const std::optional<Id> own = find_group(scene_, group.name);
        if (is_stand_in_(id)) done_.insert(id);
        if (!own || !group.membership.is_hidden || parent_of(read_, id) ||
            read_.hierarchy.node(group.name).copies.empty())
            return;
        if (are_alike(*own, id)) leave_behind(id);
    }

    void leave_behind(Id id) {
        done_.insert(id);
        if (id.kind != Id::Kind::group) return;
        for (const Id member : members_of(read_, id)) leave_behind(member);
    }

    void name_group(Id id) {
        const std::string& name = read_.groups[id.index]->name;
        if (done_.contains(id) || !find_group(scene_, name)) return;
        groups_.add(name,
                    [&](const std::string& other) { return find_group(scene_, other) || find_group(read_, other); });
    }

    void add(Id id) {
        if (!done_.insert(id).second) return;
        if (const std::optional<Id> parent = parent_of(read_, id)) add(*parent);
        Element element = get_element(read_, id).value();
        if (Membership* membership = membership_of(element)) groups_.apply(membership->group);
        if (auto* group = std::get_if<Group>(&element)) groups_.apply(group->name);
        if (auto* copy = std::get_if<Copy>(&element)) groups_.apply(copy->source);
        if (auto* key = std::get_if<Keyframe>(&element)) groups_.apply(key->target);
        if (auto* body = std::get_if<Body>(&element)) materials_.apply(body->material.base);
        if (auto* named = std::get_if<NamedMaterial>(&element)) {
            // One that builds on its own name builds on the built-in material.
            const auto base = read_.material_slots.find(named->material.base);
            if (base != read_.material_slots.end() && base->second != id.index) {
                add({Id::Kind::material, base->second});
                materials_.apply(named->material.base);
            }
            materials_.apply(named->name);
        }
        elements_.push_back(std::move(element));
    }

    const Scene& scene_;
    const Scene& read_;
    const std::function<bool(Id)>& is_stand_in_;
    FileNames own_files_;
    FileNames read_files_;
    Renaming groups_;
    Renaming materials_;
    std::set<Id> done_;  ///< Added, or not to be.
    std::vector<Element> elements_;
};

}  // namespace

std::vector<Element> pasted_elements(const Scene& scene, const Scene& read, const std::function<bool(Id)>& is_stand_in,
                                     const std::filesystem::path& folder) {
    return PasteBuilder(scene, read, is_stand_in, folder).build();
}

}  // namespace minirt
