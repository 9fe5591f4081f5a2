#include "render/film/moving_scene.hpp"

#include <algorithm>

namespace minirt {
namespace {

/// Roughly, counted in objects.
std::size_t building_cost(const Scene& scene) {
    constexpr std::size_t texels_an_object = 64;
    std::size_t cost = scene.objects.size() + scene.copies.size();
    for (const Model& model : scene.models) {
        for (const TriangleMesh& mesh : model.contents->meshes) cost += mesh.triangles.size();
        for (const TextureImage& image : model.contents->images) cost += image.texels.size() / texels_an_object;
    }
    for (const Texture& texture : scene.textures)
        cost += texture.contents ? texture.contents->texels.size() / texels_an_object : 0;
    return cost;
}

/// So many frames that updating them costs about as much as one build: neither rebuilding nor catching up from the last
/// build then takes long. A scene that builds in a millisecond, or in which most things move, is built for every frame.
int rebuild_interval_for(const Scene& scene, std::size_t keyed_count) {
    constexpr std::size_t negligible_cost = 2048;
    const std::size_t cost = building_cost(scene);
    if (cost < negligible_cost || cost < 2 * keyed_count) return 1;
    return static_cast<int>(std::clamp<std::size_t>(cost / keyed_count, 32, 4096));
}

bool is_camera(Id id) { return id.kind == Id::Kind::camera; }

}  // namespace

MovingScene::MovingScene(Scene scene, double fps) : scene_(std::move(scene)), animation_(scene_), fps_(fps) {
    const auto& keyed = animation_.elements();
    if (std::ranges::all_of(keyed, [](const auto& element) { return is_camera(element.first); })) return;
    rebuild_interval_ = rebuild_interval_for(scene_, keyed.size());
    // Keys tell a renderer what to be ready to move, and this one will not be updated.
    if (rebuild_interval_ == 1) remove_keys(scene_);
    lines_ = scene_;
}

void MovingScene::go_to(int frame) {
    if (!lines_) return glance_at(frame / fps_);
    const int built = frame - frame % rebuild_interval_;
    if (!frame_ || *frame_ < built || *frame_ > frame) rebuild_at(built);
    while (*frame_ < frame) update_to(++*frame_ / fps_);
}

void MovingScene::glance_at(double time) {
    if (!renderer_) rebuild_at(0);
    update_to(time);
    frame_.reset();
}

void MovingScene::rebuild_at(int frame) {
    renderer_.reset();
    if (lines_) scene_ = *lines_;  // Its table of materials remembers where it has been.
    frame_ = frame;
    time_ = frame / fps_;
    animation_.apply(scene_, time_);
    renderer_.emplace(scene_);
}

void MovingScene::update_to(double time) {
    const std::vector<Id> moved = animation_.seek(scene_, time_, time);
    time_ = time;
    if (!std::ranges::all_of(moved, is_camera)) renderer_->update(scene_, moved);
}

}  // namespace minirt
