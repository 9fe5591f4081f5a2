#include "app/window/history.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace minirt {
namespace {

template <class T, class Allocator>
std::size_t bytes_in(const std::vector<T, Allocator>& items) {
    return items.size() * sizeof(T);
}

std::size_t index_bytes(const Hierarchy& hierarchy) {
    constexpr std::size_t set_node_bytes = 48;
    std::size_t bytes = bytes_in(hierarchy.nodes) + bytes_in(hierarchy.objects);
    for (const Hierarchy::Node& node : hierarchy.nodes)
        bytes += (node.members.size() + node.copies.size()) * set_node_bytes;
    return bytes;
}

/// Leaves out the textures and meshes that are in `counted`, and adds the others to it.
std::size_t asset_bytes(const Scene& scene, std::set<const void*>& counted) {
    std::size_t bytes = 0;
    for (const Texture& texture : scene.textures) {
        const auto& image = texture.contents;
        if (counted.insert(image.get()).second)
            bytes += bytes_in(image->texels) + bytes_in(image->grey16) + bytes_in(image->linear);
    }
    for (const Model& model : scene.models) {
        if (counted.insert(model.contents.get()).second) bytes += bytes_in(*model.contents);
    }
    return bytes;
}

/// Roughly what keeping `versions` costs, beyond what they share with the scene that is shown.
std::size_t bytes_held_by(const std::vector<Version>& versions, const Scene& shown) {
    std::set<const void*> counted;
    asset_bytes(shown, counted);
    std::size_t bytes = 0;
    for (const Version& version : versions) {
        const Scene& scene = version.editor.scene();
        bytes += version.document.original().size() + bytes_in(scene.objects) + bytes_in(scene.materials);
        bytes += bytes_in(scene.groups) + bytes_in(scene.copies) + bytes_in(scene.keys) + index_bytes(scene.hierarchy);
        bytes += asset_bytes(scene, counted);
    }
    return bytes;
}

}  // namespace

Version History::push(Version current, Version next) {
    current.editor.drop_redo();
    later_.clear();
    later_.push_back(std::move(next));
    Version shown = redo(std::move(current));
    trim(shown.editor.scene());
    return shown;
}

Version History::undo(Version current) {
    if (!can_redo(current.editor)) later_.clear();
    return travel(std::move(current), earlier_, later_);
}

Version History::redo(Version current) { return travel(std::move(current), later_, earlier_); }

Version History::travel(Version current, std::vector<Version>& from, std::vector<Version>& to) {
    to.push_back(std::move(current));
    Version next = std::move(from.back());
    from.pop_back();
    steps_on_arrival_ = next.editor.step_count();
    return next;
}

void History::trim(const Scene& shown) {
    while (earlier_.size() > 1 && bytes_held_by(earlier_, shown) > budget_) {
        const auto newest = earlier_.end() - 1;
        const auto unedited =
            std::find_if(earlier_.begin(), newest, [](const Version& version) { return !version.editor.can_undo(); });
        earlier_.erase(unedited != newest ? unedited : earlier_.begin());
    }
}

}  // namespace minirt
