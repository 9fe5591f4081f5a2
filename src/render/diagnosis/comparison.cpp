#include "minirt/render/comparison.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "minirt/image/image_file.hpp"
#include "render/diagnosis/levels.hpp"
#include "render/diagnosis/slip_search.hpp"

namespace minirt {
namespace {

/// In the order of `Slip`.
constexpr std::array<std::pair<std::string_view, std::string_view>, slip_count> slip_texts{{
    {"mirrored", "left and right are exchanged. Looking along -z with +y up, +x is on the right"},
    {"upside-down", "top and bottom are exchanged. Row 0 is the top of the picture"},
    {"vertical-fov", "the field of view spans the picture's height. It should span the width"},
    {"radius", "spheres and cylinders are twice as wide as they should be. The file gives diameters"},
    {"cylinder-base", "a cylinder starts at its position. That should be its centre"},
    {"no-caps", "cylinders have open ends"},
    {"no-shadows", "nothing blocks the light"},
    {"no-brightness", "lights shine at full strength, whatever their ratio"},
    {"gamma", "a curve has brightened the colours. minirt applies none"},
    {"swapped-channels", "red and blue are exchanged"},
    {"shadow-acne", "surfaces shadow themselves in specks. Start shadow rays a little off the surface"},
}};

/// `objects` is the picture in `DisplayMode::id`. The pixel is the one deepest inside a patch that disagrees.
WorstObject worst_colour(const Comparison& comparison, const Framebuffer& objects) {
    struct Tally {
        WorstObject found;
        int largest_square = 0;
    };
    std::map<Pixel, Tally> tallies;
    std::vector<int> above(objects.width + 1);
    std::vector<int> squares(objects.width + 1);  // The side of the square of such pixels that ends at each.
    for (int y = 0; y < objects.height; ++y, above.swap(squares)) {
        for (int x = 0; x < objects.width; ++x) {
            const Pixel object = objects.row(y)[x];
            squares[x + 1] = 0;
            if (is_alike(comparison.theirs.row(y)[x], comparison.ours.row(y)[x])) continue;
            const bool goes_on = x > 0 && y > 0 && objects.row(y)[x - 1] == object && objects.row(y - 1)[x] == object &&
                                 objects.row(y - 1)[x - 1] == object;
            const int side = squares[x + 1] = 1 + (goes_on ? std::min({squares[x], above[x], above[x + 1]}) : 0);
            Tally& tally = tallies[object];
            ++tally.found.pixels;
            if (side > tally.largest_square) tally = {{{}, tally.found.pixels, glm::ivec2(x, y) - side / 2}, side};
        }
    }
    // An object in the wrong place makes the background differ too, so that must differ far more to be named.
    const auto rank = [](const auto& entry) {
        return entry.second.found.pixels * (is_alike(entry.first, 0) ? 0.1 : 1);
    };
    return std::ranges::max_element(tallies, {}, rank)->second.found;
}

WorstObject worst_object(const Comparison& comparison, const Renderer& renderer, const View& view) {
    Framebuffer objects(comparison.ours.width, comparison.ours.height);
    renderer.render({.camera = view.camera, .samples = 1, .mode = DisplayMode::id}, objects);
    WorstObject worst = worst_colour(comparison, objects);
    if (const std::optional<ProbedHit> hit =
            renderer.probe(view, {objects.width, objects.height}, worst.pixel).rays[0].hit)
        worst.object = hit->object;
    return worst;
}

/// Rounded down, so that a picture that fails never shows the share that would pass.
std::string percentage(double share) { return fmt::format("{:.2f}%", std::floor(share * 1e4 + 1e-6) / 100); }

std::string colour_at(const Framebuffer& picture, glm::ivec2 pixel) {
    const glm::ivec3 levels = channels_of(picture.row(pixel.y)[pixel.x]);
    return fmt::format("{},{},{}", levels.r, levels.g, levels.b);
}

}  // namespace

Framebuffer read_compared_picture(const std::filesystem::path& file) try {
    return read_image(file);
} catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", file.string(), error.what()));
}

Comparison compare(const Renderer& renderer, const Scene& scene, const View& view, Framebuffer theirs) {
    SlipRenderer with_slips(renderer, scene, view, {theirs.width, theirs.height});
    Comparison result{std::move(theirs), with_slips.draw({})};
    const auto total = static_cast<double>(result.ours.pixels.size());
    std::size_t agreeing = 0;
    for (std::size_t n = 0; n < result.ours.pixels.size(); ++n)
        agreeing += is_alike(result.theirs.pixels[n], result.ours.pixels[n]) ? 1 : 0;
    result.agreement = static_cast<double>(agreeing) / total;
    if (result.agrees()) return result;
    const Explanation explanation = explain(result.theirs, with_slips);
    result.slips = explanation.slips;
    result.agreement_with_slips = 1 - static_cast<double>(explanation.unexplained) / total;
    result.worst = worst_object(result, renderer, view);
    return result;
}

Framebuffer difference_of(const Comparison& comparison) {
    Framebuffer picture = comparison.ours;
    std::ranges::transform(
        comparison.theirs.pixels, comparison.ours.pixels, picture.pixels.begin(), [](Pixel a, Pixel b) {
            const auto size = static_cast<Pixel>(level_difference(a, b));
            return is_alike(a, b) ? 0 : std::min(96 + 5 * size, 255U) << 16 | std::min(2 * size, 255U) << 8 | size;
        });
    return picture;
}

Framebuffer side_by_side(const Comparison& comparison) {
    const Framebuffer difference = difference_of(comparison);
    Framebuffer all(3 * difference.width, difference.height);
    for (int y = 0; y < all.height; ++y) {
        auto next = all.row(y).begin();
        for (const Framebuffer* part : {&comparison.theirs, &comparison.ours, &difference})
            next = std::ranges::copy(part->row(y), next).out;
    }
    return all;
}

std::string to_text(const Comparison& comparison, const ElementNamer& name_of) {
    std::string text =
        fmt::format("{} of pixels are within {} levels.\n", percentage(comparison.agreement), tolerated_levels);
    if (comparison.agrees()) return text;
    text += comparison.slips.bits.none()
                ? "None of the usual causes explains the rest.\n"
                : fmt::format("{} would be, without these causes:\n", percentage(comparison.agreement_with_slips));
    for (std::size_t slip = 0; slip < slip_count; ++slip) {
        if (comparison.slips.bits[slip])
            text += fmt::format("  {}: {}.\n", slip_texts.at(slip).first, slip_texts.at(slip).second);
    }
    const WorstObject& worst = comparison.worst;
    return text + fmt::format(
                      "The {} differs most, in {} pixel{}. One is {} in yours and {} in minirt's: --size {}x{} --probe "
                      "{},{}\n",
                      worst.object ? to_text(name_of(*worst.object)) : "background", worst.pixels,
                      worst.pixels == 1 ? "" : "s", colour_at(comparison.theirs, worst.pixel),
                      colour_at(comparison.ours, worst.pixel), comparison.ours.width, comparison.ours.height,
                      worst.pixel.x, worst.pixel.y);
}

}  // namespace minirt
