#include "render/diagnosis/slips.hpp"

#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

#include "minirt/image/srgb.hpp"
#include "render/diagnosis/levels.hpp"

namespace minirt {
namespace {

Slips only(Slips slips, std::span<const Slip> kept) {
    Slips result;
    for (const Slip slip : kept) result = slips.has(slip) ? result.toggled(slip) : result;
    return result;
}

/// The drawn slips that `with_slips` makes. The others change only the view.
constexpr std::array scene_slips{Slip::no_brightness, Slip::radius, Slip::cylinder_base, Slip::no_caps};

Scene with_slips(Scene scene, Slips slips) {
    for (std::optional<Light>& light : scene.lights) {
        if (light && slips.has(Slip::no_brightness)) std::visit([](auto& kind) { kind.brightness = 1; }, *light);
    }
    const double widening = slips.has(Slip::radius) ? 2 : 1;
    for (std::optional<Object>& object : scene.objects) {
        if (!object) continue;
        if (auto* sphere = std::get_if<Sphere>(&object->shape)) sphere->diameter *= widening;
        if (auto* cylinder = std::get_if<Cylinder>(&object->shape)) {
            cylinder->diameter *= widening;
            if (slips.has(Slip::cylinder_base))
                cylinder->position += normalize(cylinder->axis) * (cylinder->height / 2);
            if (slips.has(Slip::no_caps)) cylinder->caps = false;
        }
    }
    return scene;
}

template <class S>
bool has_any(const Scene& scene) {
    return std::ranges::any_of(scene.objects,
                               [](const std::optional<Object>& o) { return o && std::holds_alternative<S>(o->shape); });
}

}  // namespace

SlipRenderer::SlipRenderer(const Renderer& renderer, const Scene& scene, const View& view, Resolution size)
    : renderer_(renderer), scene_(scene), view_(view), picture_(size.width, size.height) {}

bool SlipRenderer::matters(Slip slip) const {
    if (slip == Slip::cylinder_base || slip == Slip::no_caps) return has_any<Cylinder>(scene_);
    if (slip == Slip::radius) return has_any<Cylinder>(scene_) || has_any<Sphere>(scene_);
    if (slip == Slip::vertical_fov) return picture_.width != picture_.height;
    if (slip != Slip::no_brightness) return true;
    return std::ranges::any_of(scene_.lights, [](const std::optional<Light>& light) {
        return light && std::visit([](const auto& kind) { return kind.brightness != 1; }, *light);
    });
}

const Framebuffer& SlipRenderer::draw(Slips slips) {
    slips = only(slips, drawn_slips);
    if (std::exchange(drawn_, slips) == slips) return picture_;
    const Slips of_scene = only(slips, scene_slips);
    if (of_scene.bits.any() && std::exchange(changed_by_, of_scene) != of_scene)
        changed_.emplace(with_slips(scene_, of_scene));
    View view = view_;
    view.has_shadows = !slips.has(Slip::no_shadows);
    if (slips.has(Slip::vertical_fov))
        view.camera.fov =
            2 * glm::degrees(std::atan(std::tan(glm::radians(view.camera.fov / 2)) * picture_.width / picture_.height));
    (of_scene.bits.any() && changed_ ? *changed_ : renderer_).render(view, picture_);
    return picture_;
}

CorrectedPicture::CorrectedPicture(const Framebuffer& theirs, Slips slips, int gamma_curve)
    : theirs_(theirs), slips_(slips) {
    for (Pixel level = 0; level < levels_.size(); ++level) {
        const float value = static_cast<float>(level) / 255;
        const std::array<float, gamma_curve_count> linear{std::pow(value, 2.2F), value * value,
                                                          linear_from_srgb(value)};
        levels_[level] = slips.has(Slip::gamma) ? static_cast<Pixel>(std::lround(255 * linear.at(gamma_curve))) : level;
    }
}

Pixel CorrectedPicture::at(int x, int y) const {
    const glm::ivec3 c = channels_of(theirs_.row(slips_.has(Slip::upside_down)
                                                     ? theirs_.height - 1 - y
                                                     : y)[slips_.has(Slip::mirrored) ? theirs_.width - 1 - x : x]);
    const bool swaps = slips_.has(Slip::swapped_channels);
    return levels_[swaps ? c.b : c.r] << 16 | levels_[c.g] << 8 | levels_[swaps ? c.r : c.b];
}

bool CorrectedPicture::explains(const Framebuffer& ours, int x, int y) const {
    return is_alike(at(x, y), ours.row(y)[x]) || (slips_.has(Slip::shadow_acne) && is_acne(ours, x, y));
}

/// Acne is a dark speck among right pixels, on a surface that should be even. An edge that is a pixel off is not.
bool CorrectedPicture::is_acne(const Framebuffer& ours, int x, int y) const {
    constexpr int even_levels = 10;
    constexpr int least_darkening = 5;
    constexpr int farthest = 4;
    const Pixel expected = ours.row(y)[x];
    if (glm::any(glm::greaterThan(channels_of(at(x, y)), channels_of(expected) + tolerated_levels))) return false;
    if (level_difference(at(x, y), expected) < least_darkening) return false;
    int right_sides = 0;
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        for (int n = 1; n <= farthest; ++n) {
            const int column = std::clamp(x + n * step.x, 0, ours.width - 1);
            const int row = std::clamp(y + n * step.y, 0, ours.height - 1);
            if (n == 1 && level_difference(ours.row(row)[column], expected) > even_levels) return false;
            if (!is_alike(at(column, row), ours.row(row)[column])) continue;
            ++right_sides;
            break;
        }
    }
    return right_sides >= 2;
}

}  // namespace minirt
