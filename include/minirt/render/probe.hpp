#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "minirt/image/framebuffer.hpp"
#include "minirt/scene/scene.hpp"

// What the renderer did for one pixel. Colours are in levels, from 0 to 255, but neither rounded nor clipped. Each is
// what its own ray sees, before that ray's `weight`.

namespace minirt {

struct ProbedLight {
    Id light;         ///< A light, or an object that is a lamp.
    dvec3 direction;  ///< Of the shadow ray.
    double distance;  ///< To the light or what blocks it. Infinite for a sun that is in sight.
    double cosine;    ///< With the normal. A light behind the surface has a negative one, and no shadow ray.
    std::optional<Id> blocked_by;
    dvec3 adds;
};

struct ProbedHit {
    Id object;
    double distance;
    dvec3 point;
    dvec3 normal;   ///< The one to shade by. It faces the ray.
    dvec3 ambient;  ///< With the surface's own glow, and fog.
    std::vector<ProbedLight> lights;
    std::optional<std::size_t> reflected;  ///< This and the next are indices into `Probe::rays`.
    std::optional<std::size_t> refracted;
};

struct ProbedRay {
    dvec3 origin;
    dvec3 direction;
    dvec3 weight;  ///< In the pixel's colour, from 0 to 1.
    std::optional<ProbedHit> hit;
    dvec3 sky;  ///< What it sees if it hits nothing.
};

struct Probe {
    glm::ivec2 pixel;
    Pixel colour = 0;
    std::vector<ProbedRay> rays;  ///< The camera's is first.
};

/// One ray of a path that the path tracer followed.
struct PathSegment {
    int path;
    int depth;
    dvec3 origin;
    dvec3 direction;
    double distance;  ///< Infinite if it hit nothing.
    dvec3 throughput;
};

/// A box of a tree. That of a model's tree turns with the model.
struct TreeBox {
    dvec3 centre;
    glm::dmat3 half_edges;
    bool is_leaf;
};

/// How a report names an element.
struct ElementName {
    std::string noun;
    std::size_t line = 0;  ///< Zero if it has none.
};
using ElementNamer = std::function<ElementName(Id)>;

/// "sphere on line 5"
std::string to_text(const ElementName& name);

/// For people, as lines of text.
std::string to_text(const Probe& probe, const ElementNamer& name_of);

/// One line, in the form that docs/debugging.md gives.
std::string to_json(const Probe& probe, const ElementNamer& name_of);

}  // namespace minirt
