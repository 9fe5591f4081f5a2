#pragma once

#include <optional>

#include "minirt/render/renderer.hpp"
#include "minirt/scene/animation.hpp"

namespace minirt {

/// A scene and its renderer, taken from frame to frame by updating only what moved.
///
/// A renderer that was updated may round differently from one built afresh. So it is built afresh only at fixed frames,
/// and any other frame is reached from the last of those, one frame at a time. A frame's bytes then do not depend on
/// which frames were drawn before it.
class MovingScene {
  public:
    MovingScene(Scene scene, double fps);

    double duration() const { return animation_.duration(); }
    const Scene& scene() const { return scene_; }

    /// Only after `go_to` or `glance_at`.
    const Renderer& renderer() const { return *renderer_; }

    void go_to(int frame);

    /// Goes straight to a time, where the picture depends on the way that was taken.
    void glance_at(double time);

  private:
    void rebuild_at(int frame);
    void update_to(double time);

    Scene scene_;
    Animation animation_;
    double fps_;
    std::optional<Scene> lines_;  ///< The scene as it was given. None if only cameras move.
    int rebuild_interval_ = 1;
    std::optional<Renderer> renderer_;
    std::optional<int> frame_;  ///< None after a glance.
    double time_ = 0;
};

}  // namespace minirt
