// Compiled once for each instruction set.

#include "render/kernels.hpp"

#include <memory>

#include "render/kernel/tile.hpp"

MINIRT_KERNEL_BEGIN

namespace {

void draw_tile(const Frame& frame, glm::ivec2 corner, Framebuffer& target, const std::stop_token& stop) {
    thread_local const std::unique_ptr<TileRenderer> renderer(new TileRenderer);
    renderer->draw(frame, corner, target, stop);
}

std::optional<Pick> pick(const Frame& frame) {
    Bundle rays{.size = block_size};
    for (int i = 0; i < block_size; i += lanes) rays.set(i, {Vec3(0.0F), frame.forward, 0, far_away});
    Hits hits{};
    find_hits(frame, {rays, hits, frame.world});
    if (hits.primitive.values[0] == 0) return std::nullopt;
    Surfaces surfaces{};
    Vectors colours{};
    Describer(frame, rays, hits, surfaces, colours).describe_all();
    const dvec3 point = frame.eye.position + normalize(frame.view.camera.direction) * double{rays.limit.values[0]};
    return Pick{{Id::Kind::object, hits.object.values[0]}, point, surfaces.normal.one(0)};
}

}  // namespace

extern const Kernels kernels{draw_tile, pick};

MINIRT_KERNEL_END
