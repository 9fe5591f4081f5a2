#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "render/world/emitter.hpp"
#include "render/world/finish.hpp"
#include "render/world/mipmap.hpp"
#include "render/world/model_tree.hpp"
#include "render/world/solids.hpp"

namespace minirt {

/// What is made from an asset, and is kept for as long as the scene holds that asset.
template <class Contents, class Product>
struct Prepared {
    std::shared_ptr<const Contents> source;
    std::unique_ptr<const Product> product;
};

/// A scene compiled for tracing. It does not depend on the view.
struct World {
    explicit World(const Scene& scene);
    void update(const Scene& scene, std::span<const Id> changed);

    Solids solids;
    std::vector<Finish> finishes;  ///< These three lists have the same indices as the scene's.
    std::vector<Prepared<TextureImage, Mipmap>> textures;
    std::vector<Prepared<TriangleMesh, ModelTree>> models;
    bool has_glass = false;

    glm::vec3 ambient{};
    std::optional<Sky> sky;
    std::vector<Emitter> lights;
    std::map<std::uint32_t, Emitter> lamps;  ///< By object.

  private:
    void update_surroundings(const Scene& scene);
    void update_finish(const Scene& scene, std::uint32_t material);
    void update_all_finishes(const Scene& scene);
    void update_lamp(const Scene& scene, std::uint32_t index);
};

}  // namespace minirt
