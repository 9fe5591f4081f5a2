#pragma once

#include <optional>

#include "minirt/render/comparison.hpp"

// What each slip does to a picture.

namespace minirt {

/// Those that change what is drawn. The rest change only the finished picture.
inline constexpr std::array drawn_slips{Slip::vertical_fov, Slip::no_shadows,    Slip::no_brightness,
                                        Slip::radius,       Slip::cylinder_base, Slip::no_caps};

/// Draws a scene as a program with some slips would.
class SlipRenderer {
  public:
    SlipRenderer(const Renderer& renderer, const Scene& scene, const View& view, Resolution size);

    /// Whether the slip could make any difference to this scene.
    bool matters(Slip slip) const;

    /// It is quickest if the slips that change the scene stay the same from one call to the next.
    const Framebuffer& draw(Slips slips);

  private:
    const Renderer& renderer_;
    const Scene& scene_;
    View view_;
    Framebuffer picture_;
    std::optional<Slips> drawn_;
    std::optional<Renderer> changed_;
    Slips changed_by_;
};

/// The curves that programs call gamma: powers of 1/2.2 and 1/2, and sRGB's.
inline constexpr int gamma_curve_count = 3;

/// Another program's picture, with the slips that change only the finished picture taken out again.
class CorrectedPicture {
  public:
    CorrectedPicture(const Framebuffer& theirs, Slips slips, int gamma_curve);

    /// Whether a pixel agrees with ours or, with `Slip::shadow_acne`, looks like a speck of that.
    bool explains(const Framebuffer& ours, int x, int y) const;

  private:
    Pixel at(int x, int y) const;
    bool is_acne(const Framebuffer& ours, int x, int y) const;

    const Framebuffer& theirs_;
    Slips slips_;
    std::array<Pixel, 256> levels_{};
};

}  // namespace minirt
