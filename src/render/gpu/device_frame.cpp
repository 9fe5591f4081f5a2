#include "render/gpu/device_frame.hpp"

#include "minirt/render/heat_map.hpp"
#include "render/gpu/heap.hpp"
#include "render/kernel/accel/dispatch.hpp"

namespace minirt {
namespace {

/// All that needs no array.
FrameData view_data(const RenderContext& context) {
    const View& view = context.view;
    const glm::vec2 mean_sample = -context.sampler.pixel_offset(0);  // The first point of the sequence is zero.
    return {.camera = context.camera_data(),
            .origin = split(context.origin.position - context.world.root.bvh_origin),
            .eye = context.origin.eye,
            .pixel_angle = context.origin.pixel_angle,
            .sample_angle = context.sample_angle,
            .tap_fraction = context.sample_angle / context.origin.pixel_angle,
            .march_tolerance = HWY_NAMESPACE::march_tolerance_of(HWY_NAMESPACE::SphereData{}, context.origin).relative,
            .mean_sample_x = mean_sample.x,
            .mean_sample_y = mean_sample.y,
            .width = uint(context.width),
            .height = uint(context.height),
            .samples = uint(view.samples),
            .depth = uint(view.depth),
            .seed = view.seed,
            .is_left_handed = view.camera.left_handed,
            .is_transparent = view.is_transparent,
            .has_shadows = view.has_shadows,
            .has_catcher = (context.world.root.features & feature_catcher) != 0,
            .is_flat = view.mode == DisplayMode::flat,
            .marches = context.marches(),
            .shows_steps = view.mode == DisplayMode::steps,
            .traces_paths = context.traces_paths(),
            .reports_objects = view.marked != nullptr && !view.is_transparent,
            .ambient = context.ambient,
            .environment = context.environment};
}

}  // namespace

void DeviceFrame::note_edit(const World& world) {
    world_.note_edit(world);
    are_emitters_current_ = is_panorama_current_ = false;
}

FrameData DeviceFrame::prepare(const Kernels& kernels, const RenderContext& context, const PathContext* path) {
    FrameData frame = view_data(context);
    frame.world = world_.update(context);
    if (context.world.has_glass()) frame.camera_medium = kernels.camera_medium(context);
    if (context.panorama != nullptr) frame.panorama = world_.texture_of(*context.panorama);
    add_lights(context, frame);
    if (context.view.mode == DisplayMode::steps) {
        frame.heat_colour_count = hottest_steps + 2;
        heat_colours_.assign(heap_, frame.heat_colour_count, [](std::size_t steps) {
            return steps > hottest_steps ? unconverged_colour : heat_colour(double(steps));
        });
        frame.heat_colours = heat_colours_.first();
    }
    if (path != nullptr) frame.path = path_data(kernels, *path);
    heap_.flush();
    return frame;
}

void DeviceFrame::add_lights(const RenderContext& context, FrameData& frame) {
    lights_.assign(heap_, context.lights.size(), [&](std::size_t index) {
        const RenderLight& light = context.lights[index];
        const DeviceLight record{light.data,
                                 light.lamp.objects.lamp,
                                 light.lamp.objects.stem,
                                 light.lamp.objects.copy,
                                 light.lamp.is_pierced,
                                 light.lamp.primitive.ref};
        return words_of(record, {&record.data.is_sun, &record.data.is_spot});
    });
    frame.lights = lights_.first();
    frame.light_count = context.lights.size();
}

void DeviceFrame::add_emitters(const EmitterTable& table, PathData& data) {
    if (!std::exchange(are_emitters_current_, true)) {
        const Blocks& nodes = table.nodes;
        emitters_.assign(heap_, std::span(table.emitters));
        light_slots_.assign(heap_, nodes.slot_count(), [&](std::size_t slot) {
            return DeviceLightSlot{nodes.vec3_at(slot, light_row::centre), nodes.at(slot, light_row::power),
                                   nodes.vec3_at(slot, light_row::half_size), nodes.word(slot, light_row::child)};
        });
        leaf_slots_.assign(heap_, std::span(table.leaf_slots));
        parent_slots_.assign(heap_, std::span(table.parent_slots));
    }
    data.emitters = emitters_.first();
    data.emitter_count = table.emitters.size();
    data.light_slots = light_slots_.first();
    data.light_root = table.root;
    data.leaf_slots = leaf_slots_.first();
    data.parent_slots = parent_slots_.first();
}

PathData DeviceFrame::path_data(const Kernels& kernels, const PathContext& context) {
    if (reflection_albedos_.first() == 0) reflection_albedos_.assign(heap_, kernels.reflection_albedos());
    if (glass_albedos_.first() == 0 && context.render.world.has_glass())
        glass_albedos_.assign(heap_, kernels.glass_albedos());
    PathData data{.sky = context.sky,
                  .camera_sees_sky = context.camera_sees_sky,
                  .sky_gives_light = context.sky_gives_light,
                  .emitters_give_light = context.emitters_give_light,
                  .white = context.white,
                  .radiance_limit = std::min(context.radiance_limit, HWY_NAMESPACE::infinity),
                  .reflection_albedos = reflection_albedos_.first(),
                  .glass_albedos = glass_albedos_.first()};
    if (context.emitters != nullptr) add_emitters(*context.emitters, data);
    if (context.panorama != nullptr) {
        if (!std::exchange(is_panorama_current_, true)) panorama_cdf_.assign(heap_, std::span(context.panorama->cdf));
        data.panorama_cdf = panorama_cdf_.first();
        data.panorama_columns = context.panorama->columns;
    }
    return data;
}

}  // namespace minirt
