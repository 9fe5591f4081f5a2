#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/assimp_scene.hpp"

namespace minirt {

/// The file's tree of nodes, flattened and turned so that +y is up.
class Nodes {
  public:
    /// Meshes that are drawn in the same places, and those places.
    struct Placement {
        std::vector<std::uint32_t> meshes;
        std::vector<glm::dmat4> transforms;
    };

    /// Throws `std::runtime_error` past the limit on instances.
    explicit Nodes(const AssimpScene& source);

    /// A mesh that no node shows is in none. One with a skeleton is in its rest pose.
    std::vector<Placement> placements() const;

    /// The first that has perspective.
    std::optional<Camera> camera() const;

  private:
    struct Node {
        const aiNode* node;
        glm::dmat4 transform;
    };

    std::optional<glm::dmat4> rest_transform(const aiMesh& mesh) const;
    double field_of_view(const aiCamera& camera) const;

    const AssimpScene& source_;
    std::vector<Node> nodes_;  ///< Parents first.
    std::map<std::string_view, std::size_t> by_name_;
};

}  // namespace minirt
