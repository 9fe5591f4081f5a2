#include "format/pasted_elements.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "format/excerpt.hpp"
#include "format/source.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/keys.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

/// The names of both scenes' elements, and new ones: "leg" becomes "leg2", and "leg2" becomes "leg3".
class Names {
  public:
    Names(const Scene& scene, const Scene& read) : own_(name_counts(scene)), read_(name_counts(read)) {}

    bool is_own(const std::string& name) const { return own_.contains(name); }

    std::string fresh(const std::string& name) {
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        for (int& number = next_numbers_.try_emplace(stem, 2).first->second;;) {
            std::string next = stem + std::to_string(number++);
            if (!own_.contains(next) && !read_.contains(next)) return next;
        }
    }

  private:
    std::unordered_map<std::string, int> own_;
    std::unordered_map<std::string, int> read_;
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
        for (const Id id : ids_of(read_, Id::Kind::material)) share_material(id);
        for (const Id id : ids_of(read_, Id::Kind::group)) share_group(id);
        share_keys();
        std::vector<Id> ids;
        for (const Id::Kind kind : all_kinds) std::ranges::copy(ids_of(read_, kind), std::back_inserter(ids));
        for (const Id id : ids) choose_name(id);
        for (const Id id : ids) add(id);
        return std::move(elements_);
    }

  private:
    bool are_alike(Id own, Id read) const {
        return definition_of(scene_, {own}, own_files_) == definition_of(read_, {read}, read_files_);
    }

    void share_material(Id id) {
        const auto own = scene_.material_slots.find(read_.named_materials[id.index]->name);
        if (own == scene_.material_slots.end()) return;
        if (is_stand_in_(id) || are_alike({Id::Kind::material, own->second}, id)) shared_.insert(id);
    }

    /// A group that came only for its copies' sake is not pasted back into the scene that it came from.
    void share_group(Id id) {
        const Group& group = *read_.groups[id.index];
        const std::optional<Id> own = find_group(scene_, group.name);
        if (is_stand_in_(id)) shared_.insert(id);
        if (!own || !group.membership.is_hidden || parent_of(read_, id) ||
            read_.hierarchy.node(group.name).copies.empty())
            return;
        if (are_alike(*own, id)) leave_behind(id);
    }

    void leave_behind(Id id) {
        shared_.insert(id);
        if (id.kind != Id::Kind::group) return;
        for (const Id member : members_of(read_, id)) leave_behind(member);
    }

    /// The scene's own element has keys of its own.
    void share_keys() {
        for (const Id id : std::vector(shared_.begin(), shared_.end())) {
            if (is_stand_in_(id)) continue;
            for (const Id key : keys_of(read_, name_of(get_element(read_, id).value()))) shared_.insert(key);
        }
    }

    /// Most elements may share a name, but not with one that keys use.
    void choose_name(Id id) {
        const std::string name = shared_.contains(id) ? "" : name_of(get_element(read_, id).value());
        if (name.empty()) return;
        const bool is_keyed = scene_.key_slots.contains(name) || read_.key_slots.contains(name);
        const bool is_material = scene_.material_slots.contains(name) ||
                                 std::ranges::count(built_in_materials(), name, &NamedMaterial::name) > 0;
        if (!(is_keyed && names_.is_own(name)) && !(id.kind == Id::Kind::group && find_group(scene_, name)) &&
            !(id.kind == Id::Kind::material && is_material))
            return;
        new_names_[id] = names_.fresh(name);
        if (read_.key_slots.contains(name)) new_targets_[name] = new_names_[id];
    }

    /// Makes `name`, by which an element uses another, follow that one's renaming, and adds that one first.
    void follow(std::string& name, std::optional<Id> used) {
        if (!used) return;
        add(*used);
        if (const auto renamed = new_names_.find(*used); renamed != new_names_.end()) name = renamed->second;
    }

    void follow_base(Material& material, Id user) {
        const auto slot = read_.material_slots.find(material.base);
        if (slot == read_.material_slots.end()) return;
        // One that builds on its own name builds on the built-in material.
        if (const Id base{Id::Kind::material, slot->second}; base != user) follow(material.base, base);
    }

    void add(Id id) {
        if (shared_.contains(id) || !added_.insert(id).second) return;
        Element element = get_element(read_, id).value();
        if (Membership* membership = membership_of(element)) follow(membership->group, parent_of(read_, id));
        if (auto* copy = std::get_if<Copy>(&element)) follow(copy->source, find_group(read_, copy->source));
        if (auto* body = std::get_if<Body>(&element)) follow_base(body->material, id);
        if (auto* named = std::get_if<NamedMaterial>(&element)) follow_base(named->material, id);
        if (auto* key = std::get_if<Keyframe>(&element); key != nullptr && new_targets_.contains(key->target))
            key->target = new_targets_.at(key->target);
        if (new_names_.contains(id)) describe(element).find("name")->set(element, new_names_.at(id));
        elements_.push_back(std::move(element));
    }

    const Scene& scene_;
    const Scene& read_;
    const std::function<bool(Id)>& is_stand_in_;
    FileNames own_files_;
    FileNames read_files_;
    Names names_{scene_, read_};
    std::map<Id, std::string> new_names_;
    std::unordered_map<std::string, std::string> new_targets_;  ///< The same by the old name, for keys.
    std::set<Id> shared_;                                       ///< What the open scene has already.
    std::set<Id> added_;
    std::vector<Element> elements_;
};

}  // namespace

std::vector<Element> pasted_elements(const Scene& scene, const Scene& read, const std::function<bool(Id)>& is_stand_in,
                                     const std::filesystem::path& folder) {
    return PasteBuilder(scene, read, is_stand_in, folder).build();
}

}  // namespace minirt
