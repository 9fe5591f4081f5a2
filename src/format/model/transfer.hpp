#pragma once

#include <cstdint>
#include <type_traits>

#include "format/model/imported_model.hpp"

// How the import program hands a model to minirt. One description serves both ends: a `Channel` has a member
// `bytes(address, count)` that writes those bytes or fills them. Both programs come from one build.
#include "minirt/platform/prefault.hpp"

namespace minirt {

/// The program writes its answer to this file descriptor.
inline constexpr int import_descriptor = 3;

struct ImportAnswer {
    std::string error;  ///< Empty on success.
    ImportedModel imported;
};

template <class Channel>
class Transfer {
  public:
    explicit Transfer(Channel& channel) : channel_(channel) {}

    void operator()(auto&... values) { (one(values), ...); }

  private:
    template <class T>
    requires std::is_trivially_copyable_v<T>
    void one(T& value) { channel_.bytes(&value, sizeof value); }

    template <class List>
    requires requires(List list) { list.resize(0); }
    void one(List& list) {
        using Item = typename List::value_type;
        auto size = static_cast<std::uint32_t>(list.size());
        one(size);
        reserve_to_fill(list, size);
        list.resize(size);
        if constexpr (std::is_trivially_copyable_v<Item>) {
            channel_.bytes(list.data(), size * sizeof(Item));
        } else {
            for (Item& item : list) one(item);
        }
    }

    void one(std::filesystem::path& path) {
        std::string name = path;
        one(name);
        path = name;
    }

    template <class T>
    void one(VertexAttribute<T>& attribute) {
        (*this)(attribute.values, attribute.indices);
    }

    void one(TriangleMesh& m) {
        (*this)(m.positions, m.triangles, m.low, m.high, m.normals, m.uvs, m.colours, m.materials);
    }

    void one(ModelMaterial& m) {
        Material& s = m.surface;
        (*this)(s.metallic, s.roughness, s.shininess, s.specular, s.transmit, s.ior);
        (*this)(m.base_colour, m.emission, m.alpha, m.alpha_mode, m.alpha_cutoff, m.normal_scale);
        for (const auto map : texture_maps) one(m.*map);
    }

    void one(std::optional<Camera>& camera) {
        bool is_given = camera.has_value();
        one(is_given);
        if (!is_given) return;
        Camera& c = camera ? *camera : camera.emplace();
        (*this)(c.position, c.direction, c.fov, c.roll, c.left_handed);
    }

    void one(ImageSource& image) { (*this)(image.name, image.bytes); }

    void one(ImportAnswer& answer) {
        ModelData& m = answer.imported.model;
        (*this)(answer.error, answer.imported.images, answer.imported.named_images, answer.imported.has_gltf_maps);
        (*this)(m.meshes, m.instances, m.materials, m.origin, m.low, m.high, m.camera, m.files, m.warnings);
    }

    Channel& channel_;
};

}  // namespace minirt
