// Every element of the .rt format that is not a shape, with its fields.

#include <array>

#include "minirt/image/image_file.hpp"
#include "scene/field_kinds.hpp"

namespace minirt::fields {
namespace {

constexpr std::array<std::string_view, 2> hands{"right", "left"};
constexpr std::array<std::string_view, 3> skies{"gradient", "day", "night"};
constexpr std::array<std::string_view, 3> eases{"smooth", "linear", "step"};

template <class L>
Fields light_fields() {
    return {field<&L::brightness>("brightness", Type::number, usually_up_to(1)), optional(colour_field<&L::colour>())};
}

template <class T>
Field name_field() {
    return attribute(field<&T::name>("name", Type::text));
}

template <class L>
Fields placed_light_fields() {
    return light_fields<L>() +
           Fields{length_attribute<&L::radius>("radius"), unset_at_zero(length_attribute<&L::falloff>("falloff")),
                  name_field<L>()} +
           membership_fields(false);
}

Fields camera_fields() {
    return {point_field<&Camera::position>("position"),
            direction_field<&Camera::direction>("direction"),
            field<&Camera::fov>("field of view", Type::angle, {.low = 0, .high = 180, .open = true}),
            attribute(field<&Camera::roll>("roll", Type::angle)),
            attribute(choice<&Camera::left_handed, hands>("handed")),
            length_attribute<&Camera::aperture>("aperture"),
            unset_at_zero(length_attribute<&Camera::focus>("focus")),
            name_field<Camera>()};
}

Fields pose_fields() {
    return {point_field<&Pose::position>("position"), direction_field<&Pose::axis>(),
            attribute(field<&Pose::spin>("spin", Type::angle)),
            attribute(field<&Pose::scale>("scale", Type::scale, usually_up_to(4)))};
}

bool is_gradient(const Element& element) { return std::get<Sky>(element).kind == Sky::Kind::gradient; }

/// Setting one of a sky's colours makes it a gradient.
template <auto Member>
Field sky_colour(std::string_view name) {
    Field colour = colour_field<Member>(name);
    colour.needed = is_gradient;
    colour.set = [](Element& element, const Value& value) {
        std::get<Sky>(element).kind = Sky::Kind::gradient;
        assign(member_of(element, Member), value);
    };
    return colour;
}

/// A line gives either the kind or the two colours, so day and night keep no colours.
Fields sky_fields() {
    Field kind = optional(choice<&Sky::kind, skies>("kind"));
    kind.needed = [](const Element& element) { return !is_gradient(element); };
    kind.set = [](Element& element, const Value& value) {
        choice<&Sky::kind, skies>({}).set(element, value);
        Sky& sky = std::get<Sky>(element);
        if (is_gradient(element)) return;
        sky.horizon = Sky{}.horizon;
        sky.zenith = Sky{}.zenith;
    };
    return {kind,
            sky_colour<&Sky::horizon>("horizon colour"),
            sky_colour<&Sky::zenith>("zenith colour"),
            attribute(field<&Sky::texture>("texture", Type::texture)),
            attribute(field<&Sky::brightness>("brightness", Type::number, usually_up_to(2))),
            attribute(field<&Sky::turn>("turn", Type::angle)),
            length_attribute<&Sky::fog>("fog")};
}

Fields render_fields() {
    using Settings = RenderSettings;
    const Field samples = attribute(field<&Settings::samples>("samples", Type::whole, {1, limits::samples, 512}));
    const Field depth = attribute(field<&Settings::depth>("depth", Type::whole, {0, limits::depth}));
    return {choice<&Settings::mode, display_mode_names>("mode"),
            starting_at(default_samples(DisplayMode::path), samples),
            starting_at(default_depth(DisplayMode::path), depth),
            attribute(field<&Settings::exposure>("exposure", Type::number, {-limits::exposure, limits::exposure, 4}))};
}

}  // namespace

std::vector<Description> other_descriptions() {
    constexpr Range pixels{1, max_image_side};
    return {
        {"light",
         {"L"},
         PointLight{},
         Fields{point_field<&PointLight::position>("position")} + placed_light_fields<PointLight>()},
        {"spot light",
         {"spot"},
         SpotLight{},
         Fields{point_field<&SpotLight::position>("position"), direction_field<&SpotLight::direction>("direction"),
                field<&SpotLight::angle>("angle", Type::angle, {0, 360, 180})} +
             placed_light_fields<SpotLight>()},
        {"sun",
         {"sun"},
         Sun{},
         Fields{direction_field<&Sun::direction>("direction")} + light_fields<Sun>() +
             Fields{attribute(field<&Sun::angle>("angle", Type::angle, {0, 180, 20})), name_field<Sun>()} +
             membership_fields(false)},
        {"camera", {"C"}, Camera{}, camera_fields()},
        {"material",
         {"material"},
         NamedMaterial{.name = "material"},
         Fields{field<&NamedMaterial::name>("name", Type::text)} + material_fields()},
        {"ambient light",
         {"A"},
         Ambient{},
         {field<&Ambient::ratio>("ratio", Type::number, share), colour_field<&Ambient::colour>()}},
        {"sky", {"sky"}, Sky{}, sky_fields()},
        {"resolution",
         {"R"},
         Resolution{},
         {field<&Resolution::width>("width", Type::whole, pixels),
          field<&Resolution::height>("height", Type::whole, pixels)}},
        {"render", {"render"}, RenderSettings{}, render_fields()},
        {"group",
         {"group"},
         Group{},
         Fields{field<&Group::name>("name", Type::text)} + pose_fields() + membership_fields()},
        {"copy",
         {"copy"},
         Copy{},
         Fields{field<&Copy::source>("group", Type::group)} + pose_fields() + Fields{name_field<Copy>()} +
             membership_fields()},
        {"key",
         {"key"},
         Keyframe{},
         {field<&Keyframe::time>("time", Type::number, usually_up_to(10)), field<&Keyframe::target>("name", Type::text),
          attribute(choice<&Keyframe::ease, eases>("ease"))}},
    };
}

}  // namespace minirt::fields
