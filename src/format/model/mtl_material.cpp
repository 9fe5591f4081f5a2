// MTL describes Phong surfaces. They become metallic-roughness ones as they do in Blender, which writes most such
// files.

#include "format/model/mtl_material.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "format/model/mtl_file.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

/// Takes up to `most` numbers from the front of `text`.
std::vector<float> take_numbers(std::string_view& text, std::size_t most) {
    std::vector<float> numbers;
    Tokens tokens;
    while (numbers.size() < most) {
        const std::string_view word = first_word(text);
        tokens.split(word);
        if (!tokens.at(0).is_number() || std::abs(tokens.at(0).number) > limits::magnitude) break;
        numbers.push_back(static_cast<float>(tokens.at(0).number));
        text = after(text, word);
    }
    return numbers;
}

/// One number stands for three.
std::optional<glm::vec3> triple_in(std::string_view arguments) {
    const std::vector<float> n = take_numbers(arguments, 3);
    if (n.empty()) return std::nullopt;
    return max(n.size() == 3 ? glm::vec3(n[0], n[1], n[2]) : glm::vec3(n[0]), 0.0F);
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = first_word(text);
    if (!word.empty()) text = after(text, word);
    return word;
}

/// Takes one option of a map from the front of `text`, if there is one.
bool take_option(std::string_view& text, TextureMap& map, float& bump_scale) {
    constexpr std::array with_a_word{"-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"};
    constexpr std::array with_numbers{"-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"};
    std::string_view rest = text;
    const std::string_view option = take_word(rest);
    if (std::ranges::count(with_a_word, option) > 0) {
        const std::string_view value = take_word(rest);
        if (option == "-clamp" && value == "on") map.wrap_u = map.wrap_v = TextureMap::Wrap::clamp;
        const std::size_t channel = value.size() == 1 ? std::string_view("rgbm").find(value) : std::string_view::npos;
        if (option == "-imfchan" && channel != std::string_view::npos) map.channel = TextureMap::Channel(channel);
    } else if (std::ranges::count(with_numbers, option) > 0) {
        const std::vector<float> numbers = take_numbers(rest, 3);
        for (int axis = 0; axis < std::min(2, int(numbers.size())); ++axis) {
            if (option == "-o") map.transform[2][axis] = numbers[axis];
            if (option == "-s") map.transform[axis][axis] = numbers[axis];
        }
        if (option == "-bm" && !numbers.empty()) bump_scale = numbers[0];
    } else {
        return false;
    }
    text = rest;
    return true;
}

/// The largest of the three, and at most 1.
double fraction(const std::optional<glm::vec3>& triple, double otherwise) {
    return triple ? std::min(1.0F, std::max({triple->r, triple->g, triple->b})) : otherwise;
}

}  // namespace

void MtlMaterial::read(std::string_view keyword, std::string_view arguments) {
    using M = MtlMaterial;
    static constexpr auto values =
        std::to_array<std::pair<std::string_view, std::optional<glm::vec3> M::*>>({{"Kd", &M::diffuse_},
                                                                                   {"Ka", &M::ambient_},
                                                                                   {"Ks", &M::specular_},
                                                                                   {"Ke", &M::emission_},
                                                                                   {"Tf", &M::filter_},
                                                                                   {"Ns", &M::exponent_},
                                                                                   {"Ni", &M::ior_},
                                                                                   {"d", &M::opacity_},
                                                                                   {"Tr", &M::transparency_},
                                                                                   {"illum", &M::illumination_},
                                                                                   {"Pr", &M::roughness_},
                                                                                   {"Pm", &M::metallic_}});
    for (const auto& [name, member] : values) {
        if (same_word(name, keyword)) this->*member = triple_in(arguments);
    }
    const auto is = [&](std::string_view name) { return same_word(name, keyword); };
    if (!same_word(keyword.substr(0, 4), "map_") && !is("norm") && !is("bump") && !is("disp") && !is("decal") &&
        !is("refl"))
        return;
    const std::optional<TextureMap> map = read_map(arguments);
    if (is("map_Kd")) maps_.base_colour_map = map;
    if (is("map_Ke")) maps_.emission_map = map;
    if (is("map_d")) maps_.alpha_map = map;
    if (is("map_Pr") || (is_from_blender_ && is("map_Ns"))) maps_.roughness_map = map;
    if (is("map_Pm") || (is_from_blender_ && is("map_refl"))) maps_.metallic_map = map;
    if (is("norm") || is("map_Kn")) maps_.normal_map = map;
    if (is("bump") || is("map_bump")) maps_.bump_map = map;
}

std::optional<TextureMap> MtlMaterial::read_map(std::string_view arguments) {
    TextureMap map{.image = static_cast<std::uint32_t>(images.size())};
    while (take_option(arguments, map, maps_.normal_scale)) continue;
    const std::string_view name = name_in(arguments);
    if (name.empty()) return std::nullopt;
    images.emplace_back(name);
    return map;
}

ModelMaterial MtlMaterial::converted() const {
    ModelMaterial material = maps_;
    material.base_colour = min(diffuse_.value_or(glm::vec3(0.8F)), 1.0F);
    material.emission = emission_.value_or(glm::vec3(0));
    material.alpha = float(fraction(opacity_, 1 - fraction(transparency_, 0)));

    const float illumination = illumination_ ? illumination_->x : 2;
    Material& surface = material.surface;
    surface.specular = illumination < 2 ? 0 : std::min(1.0, 2 * fraction(specular_, 0));
    surface.roughness = fraction(roughness_, exponent_ ? 1 - std::sqrt(std::min(exponent_->x / 1000.0, 1.0)) : 0.5);
    const bool has_metallic_ambient = is_from_blender_ && (illumination == 3 || illumination == 6);
    surface.metallic = fraction(metallic_, has_metallic_ambient ? fraction(ambient_, 0) : 0);
    if (roughness_ && is_from_blender_) surface.transmit = fraction(filter_, 0);

    const bool is_mirror = !is_from_blender_ && (illumination == 3 || illumination == 5);
    const bool is_glass = !is_from_blender_ && (illumination == 6 || illumination == 7);
    if (is_mirror) surface.reflect = fraction(specular_, 0);
    if (is_glass) {
        // Such glass has its colour in `Tf`, and next to none in `Kd`.
        surface.transmit = material.alpha = 1;
        material.base_colour = filter_ && fraction(filter_, 0) > 0.5 ? min(*filter_, 1.0F) : glm::vec3(1);
    }
    if ((is_mirror || is_glass) && !roughness_) surface.roughness = 0;
    // Exporters write an index of 0 or 1 for surfaces that have none.
    if (ior_ && (ior_->x > 1 || (ior_->x > 0 && surface.transmit > 0))) surface.ior = ior_->x;
    return material;
}

}  // namespace minirt
