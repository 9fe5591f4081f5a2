// Every element of the .rt format, with its fields.

#include <array>

#include "minirt/image/image_file.hpp"
#include "minirt/scene/description.hpp"
#include "minirt/scene/materials.hpp"
#include "scene/field_access.hpp"

namespace minirt {
namespace {

using Type = Field::Type;
using Range = Field::Range;
using Fields = std::vector<Field>;

constexpr Range share{0, 1};
constexpr Range not_negative{0, limits::magnitude};
constexpr Range usually_up_to(double high) { return {0, limits::magnitude, high}; }

constexpr std::array<std::string_view, 2> no_or_yes{"no", "yes"};
constexpr std::array<std::string_view, 2> hands{"right", "left"};
constexpr std::array<std::string_view, 3> skies{"gradient", "day", "night"};

template <auto Member>
Field point_field(std::string_view name = "centre") {
    return field<Member>(name, Type::point);
}
template <auto Member>
Field direction_field(std::string_view name = "axis") {
    return field<Member>(name, Type::direction);
}
template <auto Member>
Field size_field(std::string_view name) {
    return field<Member>(name, Type::size, not_negative);
}
template <auto Member>
Field colour_field(std::string_view name = "colour") {
    return field<Member>(name, Type::colour, {0, 255});
}
template <auto Member>
Field length_attribute(std::string_view name) {
    return attribute(field<Member>(name, Type::length, not_negative));
}

Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Fields material_fields() {
    Field base = attribute(field<&Material::base>("material", Type::material));
    base.of_material = true;
    base.set = [](Element& element, const Value& value) {
        Material& material = part_of<Material>(element);
        const std::uint16_t given = material.given;
        material = own_part(material);
        material.given |= given;
        material.base = std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
    };
    return {base,
            inherited<&Material::diffuse>("diffuse", Type::number, usually_up_to(1)),
            inherited<&Material::specular>("specular", Type::number, usually_up_to(1)),
            inherited<&Material::shininess>("shininess", Type::number, usually_up_to(512)),
            inherited<&Material::reflect>("reflect", Type::number, share),
            inherited<&Material::transmit>("transmit", Type::number, share),
            inherited<&Material::ior>("ior", Type::number, {0.001, limits::magnitude, 3}),
            inherited<&Material::blur>("blur", Type::number, share),
            inherited<&Material::emit>("emit", Type::number, usually_up_to(2)),
            inherited<&Material::lamp>("lamp", Type::number, usually_up_to(2)),
            inherited<&Material::checker>("checker", Type::colour, {0, 255}),
            inherited<&Material::texture>("texture", Type::texture),
            inherited<&Material::bump>("bump", Type::texture),
            inherited<&Material::tile>("tile", Type::length, not_negative)};
}

template <class S>
Description shape(std::string_view noun, std::vector<std::string_view> identifiers, const Fields& geometry,
                  const Fields& attributes = {}) {
    const Fields last{attribute(field<&Object::spin>("spin", Type::angle)),
                      attribute(field<&Body::name>("name", Type::text))};
    return {noun, std::move(identifiers), Body{.object = {.shape = S{}}},
            geometry + Fields{optional(colour_field<&Object::colour>())} + attributes + material_fields() + last};
}

/// A position, an axis, and then `sizes`.
template <class S>
Fields placed(const Fields& sizes, std::string_view position = "centre", std::string_view axis = "axis") {
    return Fields{point_field<&S::position>(position), direction_field<&S::axis>(axis)} + sizes;
}

Field mesh_file() {
    Field file = attribute(field<&Mesh::model>("file", Type::model));
    file.needed = [](const Element&) { return true; };
    return file;
}

Field cube_axis() {
    Field axis = optional(direction_field<&Cube::axis>());
    axis.needed = [](const Element& element) { return part_of<Cube>(element).axis != Cube{}.axis; };
    return axis;
}

std::vector<Description> shape_descriptions() {
    return {
        shape<Sphere>("sphere", {"sp"}, {point_field<&Sphere::position>(), size_field<&Sphere::diameter>("diameter")},
                      {attribute(direction_field<&Sphere::axis>())}),
        shape<Plane>("plane", {"pl"}, placed<Plane>({}, "point", "normal")),
        shape<Cylinder>(
            "cylinder", {"cy"},
            placed<Cylinder>({size_field<&Cylinder::diameter>("diameter"), size_field<&Cylinder::height>("height")}),
            {attribute(choice<&Cylinder::caps, no_or_yes>("caps"))}),
        shape<Square>("square", {"sq"}, placed<Square>({size_field<&Square::side>("side")}, "centre", "normal")),
        shape<Triangle>("triangle", {"tr", "tri"},
                        {point_field<&Triangle::a>("first corner"), point_field<&Triangle::b>("second corner"),
                         point_field<&Triangle::c>("third corner")}),
        shape<Cone>(
            "cone", {"cone", "co", "cn"},
            placed<Cone>({size_field<&Cone::diameter>("diameter"), size_field<&Cone::height>("height")}, "apex")),
        shape<Disk>("disk", {"di", "ds"}, placed<Disk>({size_field<&Disk::diameter>("diameter")}, "centre", "normal")),
        shape<Cube>("cube", {"cu", "cb"},
                    {point_field<&Cube::position>(), cube_axis(), size_field<&Cube::side>("side")}),
        shape<Rectangle>(
            "rectangle", {"rect"},
            placed<Rectangle>({size_field<&Rectangle::width>("width"), size_field<&Rectangle::height>("height")},
                              "centre", "normal")),
        shape<Box>("box", {"box"},
                   placed<Box>({size_field<&Box::width>("width"), size_field<&Box::height>("height"),
                                size_field<&Box::depth>("depth")})),
        shape<Mesh>("mesh", {"mesh"}, placed<Mesh>({size_field<&Mesh::scale>("scale")}, "position"), {mesh_file()}),
        shape<Torus>(
            "torus", {"torus"},
            placed<Torus>({size_field<&Torus::diameter>("diameter"), size_field<&Torus::thickness>("thickness")})),
        shape<Bulb>("bulb", {"bulb"}, placed<Bulb>({size_field<&Bulb::diameter>("diameter")}),
                    {attribute(field<&Bulb::power>("power", Type::number, {2, 64, 16}))}),
        shape<Terrain>("terrain", {"terrain"},
                       {point_field<&Terrain::position>(), size_field<&Terrain::width>("width"),
                        size_field<&Terrain::height>("height")},
                       {attribute(field<&Terrain::seed>("seed", Type::whole, {0, 2147483647, 100})),
                        attribute(field<&Terrain::octaves>("octaves", Type::whole, {1, 16})),
                        attribute(colour_field<&Terrain::peak>("peak"))}),
    };
}

template <class L>
Fields light_fields() {
    return {field<&L::brightness>("brightness", Type::number, usually_up_to(1)), optional(colour_field<&L::colour>())};
}

template <class L>
Fields bulb_fields() {
    return light_fields<L>() + Fields{length_attribute<&L::radius>("radius"), length_attribute<&L::falloff>("falloff")};
}

Fields camera_fields() {
    return {point_field<&Camera::position>("position"),
            direction_field<&Camera::direction>("direction"),
            field<&Camera::fov>("field of view", Type::angle, {.low = 0, .high = 180, .open = true}),
            attribute(field<&Camera::roll>("roll", Type::angle)),
            attribute(choice<&Camera::left_handed, hands>("handed")),
            length_attribute<&Camera::aperture>("aperture"),
            length_attribute<&Camera::focus>("focus")};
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
        if (!is_gradient(element)) sky = {.kind = sky.kind, .texture = sky.texture, .fog = sky.fog};
    };
    return {kind, sky_colour<&Sky::horizon>("horizon colour"), sky_colour<&Sky::zenith>("zenith colour"),
            attribute(field<&Sky::texture>("texture", Type::texture)), length_attribute<&Sky::fog>("fog")};
}

std::vector<Description> other_descriptions() {
    constexpr Range pixels{1, max_image_side};
    return {
        {"light",
         {"L"},
         PointLight{},
         Fields{point_field<&PointLight::position>("position")} + bulb_fields<PointLight>()},
        {"spot light",
         {"spot"},
         SpotLight{},
         Fields{point_field<&SpotLight::position>("position"), direction_field<&SpotLight::direction>("direction"),
                field<&SpotLight::angle>("angle", Type::angle, {0, 360, 180})} +
             bulb_fields<SpotLight>()},
        {"sun",
         {"sun"},
         Sun{},
         Fields{direction_field<&Sun::direction>("direction")} + light_fields<Sun>() +
             Fields{attribute(field<&Sun::angle>("angle", Type::angle, {0, 180, 20}))}},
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
    };
}

}  // namespace

std::span<const Description> descriptions() {
    static const std::vector<Description> all = [] {
        std::vector<Description> list = shape_descriptions();
        for (Description& other : other_descriptions()) list.push_back(std::move(other));
        return list;
    }();
    return all;
}

}  // namespace minirt
