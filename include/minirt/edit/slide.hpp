#pragma once

#include "minirt/edit/contact.hpp"
#include "minirt/edit/projection.hpp"

namespace minirt {

/// A drag in which a thing keeps to the surfaces of the scene, as far above them or sunk into them as it began.
/// Its foot, the point of the surface under its middle, goes across the picture as the pointer does.
class Slide {
  public:
    /// Nothing for a thing that is farther from any surface than its own size, or whose surface is seen edge-on.
    static std::optional<Slide> begin(const Arrangement& thing, const RayCast& cast, const Projection& projection,
                                      const dvec2& pixel);

    /// With `snaps`, the foot keeps to a grid that is centred on the object beneath it, and turned as that is.
    /// Nothing when the foot would be past the horizon.
    std::optional<Changes> to(const Arrangement& thing, const RayCast& cast, const Projection& projection,
                              const dvec2& pixel, bool snaps) const;

  private:
    void look_past_obstacles(const RayCast& cast, const dvec3& eye, double margin);
    std::optional<SurfacePoint> surface_along(const RayCast& cast, const dvec3& eye, const dvec3& ray) const;
    SurfacePoint snapped(const Editor& editor, const RayCast& cast, SurfacePoint surface, double step) const;

    Contact start_;
    dvec3 middle_{};
    dvec2 pointer_to_foot_{};
    std::vector<Id> ignored_;      ///< The thing itself, and whatever hid its foot at the start.
    bool keeps_to_plane_ = false;  ///< Its own surface's object hid the foot, as a bowl hides its bottom.
};

}  // namespace minirt
