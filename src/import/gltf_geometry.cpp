#include "import/gltf_geometry.hpp"

#include <nlohmann/json.hpp>

namespace minirt {
namespace {

constexpr int triangles_mode = 4;  ///< Lower modes are points and lines, and higher ones strips and fans.
constexpr std::size_t stand_in_bytes = 3 * sizeof(aiVector3D);

MeshGeometry read_primitive(const nlohmann::json& primitive, GltfAccessors& accessors) {
    const nlohmann::json mode = primitive.value("mode", nlohmann::json(triangles_mode));
    const bool is_compressed = primitive.contains("/extensions/KHR_draco_mesh_compression"_json_pointer);
    if (!mode.is_number_integer() || mode < 0 || mode > triangles_mode || is_compressed) throw UnreadGeometry();
    if (mode != triangles_mode) return {};

    const nlohmann::json& attributes = primitive.at("attributes");
    MeshGeometry geometry{.positions = accessors.vectors(attributes.at("POSITION"))};
    const auto read_attribute = [&](const std::string& name, auto read, auto& values) {
        if (!attributes.contains(name)) return;
        values = (accessors.*read)(attributes.at(name));
        if (values.size() != geometry.positions.size()) throw UnreadGeometry();
    };
    read_attribute("NORMAL", &GltfAccessors::vectors, geometry.normals);
    read_attribute("COLOR_0", &GltfAccessors::colours, geometry.colours);
    for (std::size_t set = 0; set < geometry.uvs.size(); ++set)
        read_attribute("TEXCOORD_" + std::to_string(set), &GltfAccessors::uvs, geometry.uvs[set]);
    const std::span<const std::uint32_t> indices = primitive.contains("indices")
                                                       ? accessors.indices(primitive.at("indices"))
                                                       : accessors.sequence(geometry.positions.size());
    geometry.triangle_list = indices.first(indices.size() / 3 * 3);
    return geometry;
}

/// Fills in `geometry`, and returns the meshes that stand in for `meshes`. Their vertices are accessor 0.
nlohmann::json take_meshes(const nlohmann::json& meshes, GltfGeometry& geometry) {
    nlohmann::json stand_ins = nlohmann::json::array();
    for (const nlohmann::json& mesh : meshes.get_ref<const nlohmann::json::array_t&>()) {
        const std::string name = "mesh " + std::to_string(stand_ins.size());
        const auto& primitives = mesh.at("primitives").get_ref<const nlohmann::json::array_t&>();
        nlohmann::json parts = nlohmann::json::array();
        for (const nlohmann::json& primitive : primitives) {
            const std::string suffix = primitives.size() > 1 ? '-' + std::to_string(parts.size()) : "";
            geometry.primitives[name + suffix] = read_primitive(primitive, *geometry.arrays);
            parts.emplace_back()["attributes"]["POSITION"] = 0;
            if (primitive.contains("material")) parts.back()["material"] = primitive.at("material");
        }
        stand_ins.push_back({{"name", name}, {"primitives", std::move(parts)}});
    }
    return stand_ins;
}

/// Copies the buffer views of images to the end of `buffer`, and appends their new places to `views`.
void move_images(nlohmann::json& images, const GltfAccessors& accessors, std::string& buffer, nlohmann::json& views) {
    std::map<std::size_t, std::size_t> new_views;
    for (nlohmann::json& image : images) {
        if (!image.contains("bufferView")) continue;
        const std::string_view bytes = accessors.buffer_view(image.at("bufferView"));
        const auto [entry, is_new] = new_views.try_emplace(image.at("bufferView").get<std::size_t>(), views.size());
        image["bufferView"] = entry->second;
        if (!is_new) continue;
        views.push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
    }
}

}  // namespace

std::optional<GltfGeometry> take_geometry(nlohmann::json& document, std::vector<std::string_view> buffers,
                                          std::string& new_buffer) try {
    if (document.contains("skins") && !document.at("skins").empty()) return std::nullopt;
    GltfGeometry geometry{.arrays = std::make_unique<GltfAccessors>(document, std::move(buffers))};
    nlohmann::json meshes = take_meshes(document.at("meshes"), geometry);
    nlohmann::json images = document.value("images", nlohmann::json::array());
    nlohmann::json views = nlohmann::json::array({{{"buffer", 0}, {"byteLength", stand_in_bytes}}});
    new_buffer.assign(stand_in_bytes, '\0');
    move_images(images, *geometry.arrays, new_buffer, views);

    document["meshes"] = std::move(meshes);
    document["images"] = std::move(images);
    document["accessors"] = R"([{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}])"_json;
    document["bufferViews"] = std::move(views);
    document["buffers"] = nlohmann::json::array({{{"byteLength", new_buffer.size()}}});
    return geometry;
} catch (const UnreadGeometry&) {
    return std::nullopt;
} catch (const nlohmann::json::exception&) {
    return std::nullopt;
}

}  // namespace minirt
