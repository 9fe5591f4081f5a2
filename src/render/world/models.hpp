#pragma once

#include <map>
#include <memory>
#include <vector>

#include "minirt/scene/scene.hpp"
#include "render/world/aggregate.hpp"

namespace minirt {

/// The aggregates that instances place, and their shading normals.
class Models {
  public:
    explicit Models(int width) : width_(width) {}

    std::vector<Aggregate> aggregates;   ///< One for each of the scene's models, in their order.
    std::vector<Blocks> vertex_normals;  ///< One for each model and smoothing angle that is in use.

    /// Compiles the scene's models that are new.
    void update(const Scene& scene);

    /// Makes the normals that an object needs, if it is a mesh.
    void prepare(const Object& object);

    /// Frees the normals that none of the instances of `root` use.
    void release_unused_normals(const Aggregate& root);

    /// For a mesh that has been prepared.
    InstanceRecord instance_of(const Object& object, const Scene& scene) const;

  private:
    using NormalsKey = std::pair<std::uint32_t, double>;  ///< A model and an angle.

    int width_;
    std::vector<std::shared_ptr<const ModelData>> meshes_;
    std::map<NormalsKey, std::uint32_t> normals_index_;
    bool has_new_normals_ = false;
};

}  // namespace minirt
