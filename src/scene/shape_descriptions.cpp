// Every shape of the .rt format, with its fields.

#include <array>

#include "minirt/scene/materials.hpp"
#include "scene/field_kinds.hpp"

namespace minirt::fields {
namespace {

constexpr std::array<std::string_view, 2> no_or_yes{"no", "yes"};
constexpr std::array<std::string_view, 3> member_roles{"part", "cut", "clip"};

template <class S>
Description shape(std::string_view noun, std::vector<std::string_view> identifiers, const Fields& geometry,
                  const Fields& attributes = {}) {
    const Fields last{attribute(field<&Object::spin>("spin", Type::angle)),
                      attribute(field<&Body::name>("name", Type::text))};
    return {noun, std::move(identifiers), Body{.object = {.shape = S{}}},
            geometry + Fields{optional(colour_field<&Object::colour>())} + attributes + material_fields() + last +
                membership_fields()};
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

Description mesh() {
    return shape<Mesh>("mesh", {"mesh"}, placed<Mesh>({size_field<&Mesh::scale>("scale")}, "position"),
                       {mesh_file(), attribute(field<&Mesh::smooth>("smooth", Type::angle, {0, 180}))});
}

/// A mesh with no colour of its own.
Description model() {
    Description model = mesh();
    model.noun = "model";
    model.identifiers = {"model"};
    model.blank = Body{.object = {.shape = Mesh{.has_file_materials = true}, .colour = white},
                       .material = {.builds_on_file = true}};
    std::erase_if(model.fields, [](const Field& field) { return field.name == "colour"; });
    return model;
}

Field cube_axis() {
    Field axis = optional(direction_field<&Cube::axis>());
    axis.needed = [](const Element& element) { return part_of<Cube>(element).axis != Cube{}.axis; };
    return axis;
}

Field roughness_field() {
    Field roughness = starting_at(0.3, inherited<&Material::roughness>("roughness", Type::number, share));
    roughness.implied = [](const Element& element) -> Value {
        const Material& material = part_of<Material>(element);
        return material.reflect + material.transmit > 0.5 ? mirror_roughness_of(material) : roughness_of(material);
    };
    return roughness;
}

Field checker_field() {
    Field checker = inherited<&Material::checker>("checker", Type::colour, {0, 255});
    checker.implied = [](const Element& element) {
        return std::holds_alternative<Body>(element) ? Value(part_of<Object>(element).colour) : Value();
    };
    return checker;
}

}  // namespace

Fields material_fields() {
    Field base = attribute(field<&Material::base>("material", Type::material));
    base.of_material = true;
    base.set = [](Element& element, const Value& value) {
        Material& material = part_of<Material>(element);
        const std::uint32_t given = material.given;
        material = own_part(material);
        material.given |= given;
        material.base = std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
    };
    return {base,
            inherited<&Material::metallic>("metallic", Type::number, share),
            roughness_field(),
            inherited<&Material::diffuse>("diffuse", Type::number, usually_up_to(1)),
            inherited<&Material::specular>("specular", Type::number, usually_up_to(1)),
            inherited<&Material::shininess>("shininess", Type::number, usually_up_to(512)),
            inherited<&Material::reflect>("reflect", Type::number, share),
            inherited<&Material::transmit>("transmit", Type::number, share),
            inherited<&Material::ior>("ior", Type::number, {0.001, limits::magnitude, 3}),
            inherited<&Material::blur>("blur", Type::number, share),
            inherited<&Material::emit>("emit", Type::number, usually_up_to(2)),
            inherited<&Material::lamp>("lamp", Type::number, usually_up_to(2)),
            unset_at_zero(inherited<&Material::falloff>("falloff", Type::length, not_negative)),
            inherited<&Material::catches_shadows>(choice<&Material::catches_shadows, no_or_yes>("catch")),
            checker_field(),
            inherited<&Material::texture>("texture", Type::texture),
            inherited<&Material::bump>("bump", Type::texture),
            inherited<&Material::normal>("normal", Type::texture),
            unset_at_zero(inherited<&Material::tile>("tile", Type::length, not_negative))};
}

Fields membership_fields(bool takes_role) {
    Fields fields{attribute(field<&Membership::group>("in", Type::group)),
                  attribute(choice<&Membership::is_hidden, no_or_yes>("hidden")),
                  attribute(choice<&Membership::is_locked, no_or_yes>("locked"))};
    if (takes_role) fields.insert(fields.begin() + 1, attribute(choice<&Membership::role, member_roles>("role")));
    return fields;
}

std::vector<Description> shape_descriptions() {
    return {
        shape<Sphere>("sphere", {"sp"}, {point_field<&Sphere::position>(), size_field<&Sphere::diameter>("diameter")},
                      {attribute(direction_field<&Sphere::axis>())}),
        shape<Plane>("plane", {"pl"}, placed<Plane>({}, "point", "normal")),
        shape<Cylinder>(
            "cylinder", {"cy"},
            placed<Cylinder>({size_field<&Cylinder::diameter>("diameter"), size_field<&Cylinder::height>("height")}),
            {attribute(choice<&Cylinder::caps, no_or_yes>("caps")), length_attribute<&Cylinder::round>("round")}),
        shape<Square>("square", {"sq"}, placed<Square>({size_field<&Square::side>("side")}, "centre", "normal")),
        shape<Triangle>("triangle", {"tr", "tri"},
                        {point_field<&Triangle::a>("first corner"), point_field<&Triangle::b>("second corner"),
                         point_field<&Triangle::c>("third corner")}),
        shape<Cone>(
            "cone", {"cone", "co", "cn"},
            placed<Cone>({size_field<&Cone::diameter>("diameter"), size_field<&Cone::height>("height")}, "apex"),
            {length_attribute<&Cone::top>("top"), attribute(choice<&Cone::caps, no_or_yes>("caps"))}),
        shape<Disk>("disk", {"di", "ds"}, placed<Disk>({size_field<&Disk::diameter>("diameter")}, "centre", "normal")),
        shape<Cube>("cube", {"cu", "cb"},
                    {point_field<&Cube::position>(), cube_axis(), size_field<&Cube::side>("side")},
                    {length_attribute<&Cube::round>("round")}),
        shape<Rectangle>(
            "rectangle", {"rect"},
            placed<Rectangle>({size_field<&Rectangle::width>("width"), size_field<&Rectangle::height>("height")},
                              "centre", "normal")),
        shape<Box>("box", {"box"},
                   placed<Box>({size_field<&Box::width>("width"), size_field<&Box::height>("height"),
                                size_field<&Box::depth>("depth")}),
                   {length_attribute<&Box::round>("round")}),
        mesh(),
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
        model(),
    };
}

}  // namespace minirt::fields
