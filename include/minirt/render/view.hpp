#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "minirt/image/framebuffer.hpp"
#include "minirt/render/device.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

enum class LightMode : std::uint8_t { all, ambient, objects };

/// Everything but the scene and the size that decides a picture.
struct View {
    Camera camera;
    int samples = default_samples(DisplayMode::trace);
    int depth = default_depth(DisplayMode::trace);
    DisplayMode mode = DisplayMode::trace;
    LightMode lights = LightMode::all;
    std::optional<Sky::Kind> sky;  ///< Day or night in place of the scene's own sky.
    /// The pixels of these objects, groups and copies get `mark_bit`, for an outline. They are in order. Null for none.
    std::shared_ptr<const std::vector<Id>> marked;
    bool is_transparent = false;  ///< The camera sees no sky, and the picture has alpha.
    bool has_shadows = true;      ///< Only `trace` and `march` can do without.

    // Only `DisplayMode::path` heeds these.
    bool denoises = true;            ///< It also lets the path tracer trade a little bias for having no fireflies.
    std::optional<double> exposure;  ///< In stops. With none, one is chosen for the camera.
    std::uint32_t seed = 0;          ///< Each gives noise of its own.

    Device device;

    bool operator==(const View&) const = default;
};

/// The modes after `DisplayMode::steps` show the CPU's own work, so it draws them whatever the device.
inline bool is_drawn_on_gpu(const View& view) { return view.device.is_gpu && view.mode <= DisplayMode::steps; }

inline std::shared_ptr<const std::vector<Id>> marking(std::vector<Id> ids) {
    return ids.empty() ? nullptr : std::make_shared<const std::vector<Id>>(std::move(ids));
}

inline constexpr Pixel mark_bit = 0x01000000;

}  // namespace minirt
