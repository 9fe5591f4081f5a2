#include "minirt/render/picture_file.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "minirt/image/atomic_file.hpp"
#include "render/band_loop.hpp"
#include "render/path_picture.hpp"

namespace minirt {

Picture make_picture(const View& view, Resolution size, ImageFormat format) {
    constexpr int most_path_traced_pixels = 8192 * 8192;
    if (view.mode == DisplayMode::path && size.width * size.height > most_path_traced_pixels) {
        throw std::runtime_error(fmt::format(
            "{}x{} is too large to path trace: the limit is as many pixels as 8192x8192", size.width, size.height));
    }
    if (view.mode == DisplayMode::path && holds_floats(format)) return FloatImage{size.width, size.height};
    return Framebuffer(size.width, size.height);
}

bool render_picture(const Renderer& renderer, const View& view, Picture& picture, const RenderProgress& progress,
                    const std::stop_token& stop) {
    if (view.mode == DisplayMode::path) {
        return std::visit([&](auto& target) { return render_paths(renderer, view, target, progress, stop); }, picture);
    }
    auto& target = std::get<Framebuffer>(picture);
    if (!progress) return renderer.render(view, target, {}, stop);
    const auto draw = [&](Band band) { return renderer.render(view, target, band, stop); };
    return BandLoop(target.width, target.height).run(draw, std::cref(progress));
}

std::optional<Picture> render_new_picture(const Renderer& renderer, const View& view, Resolution size,
                                          ImageFormat format, const RenderProgress& progress,
                                          const std::stop_token& stop) {
    Picture picture = make_picture(view, size, format);
    if (!render_picture(renderer, view, picture, progress, stop)) return std::nullopt;
    return picture;
}

std::string encode_picture(const Picture& picture, ImageFormat format) {
    return std::visit([&](const auto& image) { return encode_image(image, format); }, picture);
}

bool render_to_file(const Renderer& renderer, const View& view, Resolution size, const std::filesystem::path& file,
                    const RenderProgress& progress, const std::stop_token& stop) {
    const ImageFormat format = output_format_of(file);
    if (view.is_transparent && !holds_alpha(format)) {
        throw std::runtime_error(fmt::format("cannot write {}: only .png and .exr can be transparent", file.string()));
    }
    require_writable(file);
    const std::optional<Picture> picture = render_new_picture(renderer, view, size, format, progress, stop);
    if (picture) write_atomically(file, encode_picture(*picture, format));
    return picture.has_value();
}

std::string time_left_text(double elapsed_seconds, double done) {
    const long seconds = std::lround(std::ceil(elapsed_seconds * (1 - done) / done));
    if (seconds >= 3600) return fmt::format("{} h {} min left", seconds / 3600, seconds / 60 % 60);
    if (seconds >= 60) return fmt::format("{} min {} s left", seconds / 60, seconds % 60);
    return fmt::format("{} s left", seconds);
}

}  // namespace minirt
