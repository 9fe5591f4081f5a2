#include "import/gltf_document.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "format/text.hpp"
#include "import/glb_chunks.hpp"

namespace minirt {
namespace {

using Json = nlohmann::json;

/// Those that are drawn, or that do not change the picture.
constexpr auto known_extensions = std::to_array<std::string_view>(
    {"KHR_draco_mesh_compression", "KHR_materials_emissive_strength", "KHR_materials_ior",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_specular", "KHR_materials_transmission",
     "KHR_materials_unlit", "KHR_texture_transform", "KHR_xmp_json_ld"});

/// The items of an array that may be absent.
Json::array_t& items(Json& parent, const char* key) {
    static Json::array_t none;
    return parent.contains(key) ? parent.at(key).get_ref<Json::array_t&>() : none;
}

void check_extensions(Json& document, bool with_materials, std::vector<std::string>& warnings) {
    const Json::array_t& required = items(document, "extensionsRequired");
    Json::array_t used = items(document, "extensionsUsed");
    used.insert(used.end(), required.begin(), required.end());
    for (const std::string& name : Json(used).get<std::set<std::string>>()) {
        if (std::ranges::count(known_extensions, name) > 0) continue;
        // Without one of these, the file still has its shape.
        const bool is_of_looks = name.find("material") != std::string::npos ||
                                 name.find("texture") != std::string::npos || name.find("light") != std::string::npos ||
                                 name.find("technique") != std::string::npos;
        if (!is_of_looks && std::ranges::count(required, Json(name)) > 0)
            throw std::runtime_error(fmt::format("it needs the glTF extension {}, which is not supported", name));
        if (with_materials || !is_of_looks)
            warnings.push_back(fmt::format("the glTF extension {}: it is not supported", name));
    }
}

void check_triangle_count(Json& document, std::size_t most) {
    constexpr int triangle_list = 4;
    double triangles = 0;
    for (Json& mesh : items(document, "meshes")) {
        for (const Json& primitive : items(mesh, "primitives")) {
            const int mode = primitive.value("mode", triangle_list);
            const int accessor = primitive.value("indices", primitive.value("/attributes/POSITION"_json_pointer, -1));
            if (mode < triangle_list || accessor < 0) continue;
            const double count = document.at("accessors").at(accessor).value("count", 0.0);
            triangles += mode == triangle_list ? count / 3 : count - 2;
        }
    }
    if (triangles > double(most)) throw std::runtime_error(std::string(too_many_triangles));
}

/// The bytes of each buffer, or none for one that is written in its URI.
std::vector<std::string_view> buffers_of(Json& document, std::string_view glb_binary, InputFiles& files) {
    std::vector<std::string_view> buffers;
    std::map<std::filesystem::path, std::string_view> mapped;
    for (const Json& buffer : items(document, "buffers")) {
        const std::string uri = buffer.value("uri", "data:");
        if (uri.starts_with("data:")) {
            buffers.push_back(buffers.empty() && !buffer.contains("uri") ? glb_binary : std::string_view());
            continue;
        }
        const std::optional<std::filesystem::path> file = files.use(uri);
        if (!file)
            throw std::runtime_error(fmt::format("its geometry is in {}, and there is no such file", quoted_file(uri)));
        if (!mapped.contains(*file)) mapped[*file] = mapped_bytes(*file);
        buffers.push_back(mapped[*file]);
    }
    return buffers;
}

/// Wide enough that a picture of the default shape holds all that the camera's own does. Zero without perspective.
double field_of_view(const Json& camera) {
    const double aspect = camera.value("/perspective/aspectRatio"_json_pointer, 0.0);
    const double vertical = camera.value("/perspective/yfov"_json_pointer, 0.0);
    return 2 * std::atan(std::tan(vertical / 2) * std::max(aspect, double(Resolution{}.width) / Resolution{}.height));
}

GltfDetails name_parts(Json& document) {
    GltfDetails details;
    for (int index = 0; Json & material : items(document, "materials")) {
        const std::string name = fmt::format("material {}", index++);
        material["name"] = name;
        details.materials[name] = {
            material.value("/extensions/KHR_materials_emissive_strength/emissiveStrength"_json_pointer, 1.0F),
            material.value("/extensions/KHR_materials_specular/specularFactor"_json_pointer, 1.0),
            material.value("/extensions/KHR_materials_ior/ior"_json_pointer, 1.5)};
    }
    for (int index = 0; Json & node : items(document, "nodes")) {
        const std::string name = fmt::format("node {}", index++);
        node["name"] = name;
        if (node.contains("camera"))
            details.fields_of_view[name] =
                field_of_view(document.at("cameras").at(node.at("camera").get<std::size_t>()));
    }
    document.erase("animations");
    return details;
}

}  // namespace

std::optional<GltfDetails> prepare_gltf(const ModelRequest& request, ModelFormat format, InputFiles& files,
                                        std::string& contents, ModelData& model) try {
    const std::string_view bytes = mapped_bytes(request.file);
    const std::optional<GlbChunks> chunks = format == ModelFormat::glb ? chunks_of(bytes) : GlbChunks{bytes};
    if (!chunks) return std::nullopt;
    Json document = Json::parse(chunks->json);
    if (const Json& version = document.at("asset")["version"]; !version.dump().starts_with("\"2")) return std::nullopt;

    check_extensions(document, request.with_materials, model.warnings);
    check_triangle_count(document, request.most_triangles);
    std::vector<std::string_view> buffers = buffers_of(document, chunks->binary, files);
    GltfDetails details = name_parts(document);
    std::string new_buffer;
    details.geometry = take_geometry(document, std::move(buffers), new_buffer);
    contents = document.dump();
    if (details.geometry || format == ModelFormat::glb)
        contents = glb_of({contents, details.geometry ? new_buffer : chunks->binary});
    return details;
} catch (const Json::exception& error) {
    const std::string_view what = error.what();  // "[json.exception.KIND] REASON"
    throw std::runtime_error(fmt::format("it is damaged ({})", what.substr(what.find(' ') + 1, 200)));
}

}  // namespace minirt
