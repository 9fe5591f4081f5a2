#include "minirt/render/empty_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "minirt/scene/groups.hpp"
#include "render/diagnosis/levels.hpp"

namespace minirt {
namespace {

Framebuffer thumbnail_of(const Renderer& renderer, View view, Resolution size) {
    constexpr int longest_side = 64;
    constexpr int most_bounces = 8;
    const int longest = std::max({size.width, size.height, longest_side});
    Framebuffer picture(std::max(size.width * longest_side / longest, 1),
                        std::max(size.height * longest_side / longest, 1));
    view.samples = 1;
    view.device = {};
    view.depth = std::min(view.depth, most_bounces);
    renderer.render(view, picture);
    return picture;
}

int brightest_level(const Framebuffer& picture) {
    int most = 0;
    for (const Pixel pixel : picture.pixels) most = std::max(most, level_difference(pixel, 0));
    return most;
}

bool is_one_colour(const Framebuffer& picture) {
    return std::ranges::all_of(picture.pixels, [&](Pixel pixel) { return is_alike(pixel, picture.pixels[0]); });
}

/// The opaque solids that hold a point. Members of groups are left out, since they may have been cut hollow.
std::set<std::uint32_t> solids_around(const Scene& scene, const dvec3& point) {
    std::set<std::uint32_t> solids;
    for (std::uint32_t index = 0; index < scene.objects.size(); ++index) {
        const std::optional<Object>& object = scene.objects[index];
        const Hierarchy::ObjectEntry entry = scene.hierarchy.entry_of(index);
        if (entry.node != 0 || entry.is_hidden) continue;
        if (object && contains(*object, point, scene) && scene.resolved_material(object->material).transmit == 0)
            solids.insert(index);
    }
    return solids;
}

std::string why_unlit(const Scene& scene, const View& view, const ElementNamer& name_of) {
    const std::set<std::uint32_t> around_camera = solids_around(scene, view.camera.position);
    const auto object = [&](std::uint32_t index) { return to_text(name_of({Id::Kind::object, index})); };
    const auto light =
        std::ranges::find_if(scene.lights, [](const std::optional<Light>& slot) { return slot.has_value(); });
    std::set<std::uint32_t> around_light;
    const Id light_id{Id::Kind::light, static_cast<std::uint32_t>(light - scene.lights.begin())};
    if (light != scene.lights.end()) {
        std::visit(
            [&](const auto& kind) {
                if constexpr (requires { kind.position; })
                    around_light = solids_around(scene, to_scene(scene, light_id)(kind.position));
            },
            light->value_or(Sun{}));
    }
    for (const std::uint32_t solid : around_camera) {
        if (!around_light.contains(solid))
            return fmt::format("the camera is inside the {}, and no light gets in", object(solid));
    }
    if (light == scene.lights.end()) return "no light reaches anything: the scene has no L line";
    for (const std::uint32_t solid : around_light) {
        if (!around_camera.contains(solid))
            return fmt::format("the {} is inside the {}, so it lights nothing in view", to_text(name_of(light_id)),
                               object(solid));
    }
    return "no light reaches anything in view: it is behind those surfaces, blocked or too faint. --probe says which";
}

std::string why_one_colour(const Renderer& renderer, const Scene& scene, const Camera& camera,
                           const ElementNamer& name_of) {
    const Id seen = renderer.pick(camera.position, camera.direction).value_or(Pick{}).id;
    return fmt::format(fmt::runtime(solids_around(scene, camera.position).contains(seen.index)
                                        ? "the camera is inside the {}, and sees nothing else"
                                        : "the {} fills the view. In the window, press F to look at the objects"),
                       to_text(name_of(seen)));
}

}  // namespace

std::optional<std::string> why_empty(const Renderer& renderer, const Scene& scene, const View& view, Resolution size,
                                     const ElementNamer& name_of) {
    if (std::ranges::none_of(scene.objects, [](const std::optional<Object>& slot) { return slot.has_value(); }))
        return std::nullopt;
    View plain{.camera = view.camera, .depth = view.depth, .mode = DisplayMode::id};
    const Framebuffer objects = thumbnail_of(renderer, plain, size);
    if (brightest_level(objects) == 0)
        return "almost nothing is in view. In the window, press F to look at the objects";

    if (is_debug_view(view.mode) || view.mode == DisplayMode::flat || view.lights != LightMode::all)
        return std::nullopt;
    if (view.mode == DisplayMode::path) {
        plain.mode = DisplayMode::path;
        plain.sky = view.sky;
        plain.exposure = view.exposure;
        plain.denoises = false;
        constexpr int black = 8;
        if (brightest_level(thumbnail_of(renderer, plain, size)) > black) return std::nullopt;
        return why_unlit(scene, view, name_of) + ". In path mode, A and the sky do not reach into a closed space";
    }
    plain.mode = DisplayMode::trace;
    const Framebuffer lit = thumbnail_of(renderer, plain, size);
    constexpr int bright = 128;
    constexpr int dark = 32;
    if (brightest_level(lit) > bright && !is_one_colour(lit)) return std::nullopt;
    plain.lights = LightMode::ambient;
    const bool is_unlit = std::ranges::equal(lit.pixels, thumbnail_of(renderer, plain, size).pixels, is_alike);
    if (is_unlit && brightest_level(lit) <= bright) return why_unlit(scene, view, name_of);
    if (is_one_colour(lit) && is_one_colour(objects)) return why_one_colour(renderer, scene, view.camera, name_of);
    if (brightest_level(lit) > dark) return std::nullopt;
    return "the picture is almost black: little light reaches what is in view, or its colours are dark";
}

}  // namespace minirt
