#pragma once

#include <array>
#include <bitset>
#include <string>

#include "minirt/render/renderer.hpp"

// Comparing another program's picture of a scene with minirt's, and saying why they differ.

namespace minirt {

/// Two pixels agree if no channel differs by more.
inline constexpr int tolerated_levels = 2;

/// Two pictures agree if this share of their pixels do.
inline constexpr double least_agreement = 0.99;

/// The conventions and mistakes that most often set a student's picture apart.
enum class Slip : std::uint8_t {
    mirrored,
    upside_down,
    vertical_fov,
    radius,
    cylinder_base,
    no_caps,
    no_shadows,
    no_brightness,
    gamma,
    swapped_channels,
    shadow_acne,
};
inline constexpr std::size_t slip_count = 11;

struct Slips {
    std::bitset<slip_count> bits;

    bool has(Slip slip) const { return bits[static_cast<std::size_t>(slip)]; }
    Slips toggled(Slip slip) const { return {std::bitset(bits).flip(static_cast<std::size_t>(slip))}; }
    bool operator==(const Slips&) const = default;
};

/// The object with the most pixels that disagree, and one of those.
struct WorstObject {
    std::optional<Id> object;  ///< None if only the background differs.
    std::size_t pixels = 0;
    glm::ivec2 pixel{};
};

struct Comparison {
    Framebuffer theirs;
    Framebuffer ours;
    double agreement = 0;  ///< The share of pixels.

    // These are set only if the pictures do not agree.
    Slips slips;
    double agreement_with_slips = 0;
    WorstObject worst;

    bool agrees() const { return agreement >= least_agreement; }
};

/// Throws `std::runtime_error` ("cannot read FILE: REASON").
Framebuffer read_compared_picture(const std::filesystem::path& file);

/// `renderer` is the scene's, and `view` says how to draw it.
Comparison compare(const Renderer& renderer, const Scene& scene, const View& view, Framebuffer theirs);

/// Black where the pictures agree, and elsewhere from red for a small difference to white for a large one.
Framebuffer difference_of(const Comparison& comparison);

/// Theirs, ours and the difference.
Framebuffer side_by_side(const Comparison& comparison);

/// Lines for people.
std::string to_text(const Comparison& comparison, const ElementNamer& name_of);

}  // namespace minirt
