#include "import/assimp_scene.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <pugixml.hpp>
#include <set>
#include <sstream>
#include <stdexcept>

#include "import/resource_limits.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// The files that Assimp sees: the model under a plain name, and whatever it names.
class ModelFiles : public Assimp::IOSystem {
  public:
    /// Unless it is empty, `contents` takes the place of the model's.
    ModelFiles(InputFiles& files, ModelFormat format, std::string_view contents)
        : name("minirt-model" + std::string(format_extensions[static_cast<std::size_t>(format)])),
          files_(files),
          contents_(contents) {}

    const std::string name;

    bool Exists(const char* other) const override { return other == name || files_.find(other); }

    Assimp::IOStream* Open(const char* other, const char* /*mode*/) override {
        if (other == name && !contents_.empty()) {
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents_.data()),
                                              contents_.size());
        }
        const std::optional<fs::path> found = other == name ? files_.model() : files_.use(other);
        return found ? disk_.Open(found->c_str(), "rb") : nullptr;
    }

    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    char getOsSeparator() const override { return '/'; }

  private:
    Assimp::DefaultIOSystem disk_;
    InputFiles& files_;
    std::string_view contents_;
};

/// In UTF-8, and with no blanks round an element's text: Assimp 5.2 refuses a file otherwise.
std::string tidied_xml(const fs::path& file) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_file(file.c_str(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result)
        throw std::runtime_error(fmt::format("it is damaged ({} at byte {})", result.description(), result.offset));
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return std::move(text).str();
}

/// Asking for the one importer keeps Assimp from trying others, and from reading a glTF file twice.
Assimp::BaseImporter& importer_for(const Assimp::Importer& assimp, const std::string& name, bool is_gltf2) {
    const std::string extension = name.substr(name.find('.') + 1);
    for (std::size_t i = 0; i < assimp.GetImporterCount(); ++i) {
        std::set<std::string> extensions;
        assimp.GetImporter(i)->GetExtensionList(extensions);
        const bool reads_gltf2 = std::string_view(assimp.GetImporterInfo(i)->mName).starts_with("glTF2");
        if (extensions.contains(extension) && reads_gltf2 == is_gltf2) return *assimp.GetImporter(i);
    }
    throw std::runtime_error("this system's Assimp cannot read its format");
}

std::string failure_of(const Assimp::BaseImporter& importer) {
    std::string text = importer.GetErrorText();
    if (text.find("bad_alloc") != std::string::npos || text.find("bad_array") != std::string::npos)
        return std::string(too_much_memory);
    text.erase(std::min<std::size_t>(text.find_last_not_of(" .\n") + 1, 300));
    return fmt::format("it is damaged, or uses something that is not supported ({})", text);
}

MeshGeometry geometry_of(const aiMesh& mesh) {
    const auto by_vertex = [&](const auto* values) {
        return std::span(values, values != nullptr && mesh.HasPositions() ? mesh.mNumVertices : 0);
    };
    MeshGeometry geometry{.positions = by_vertex(mesh.mVertices),
                          .normals = by_vertex(mesh.mNormals),
                          .colours = by_vertex(mesh.mColors[0]),
                          .faces = {mesh.mFaces, mesh.HasFaces() ? mesh.mNumFaces : 0}};
    std::ranges::transform(mesh.mTextureCoords, geometry.uvs.begin(), by_vertex);
    return geometry;
}

std::vector<MeshGeometry> meshes_of(const aiScene& scene, const std::optional<GltfDetails>& gltf) {
    std::vector<MeshGeometry> meshes;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes))
        meshes.push_back(gltf && gltf->geometry ? gltf->geometry->primitives.at(mesh->mName.C_Str())
                                                : geometry_of(*mesh));
    return meshes;
}

}  // namespace

AssimpScene read_with_assimp(const ModelRequest& request, ModelFormat format, ModelData& model) {
    InputFiles inputs(request.file, model.files);
    std::string contents;
    std::optional<GltfDetails> gltf;
    if (format == ModelFormat::glb || format == ModelFormat::gltf)
        gltf = prepare_gltf(request, format, inputs, contents, model);
    if (format == ModelFormat::collada) contents = tidied_xml(request.file);
    ModelFiles files(inputs, gltf && gltf->geometry ? ModelFormat::glb : format, contents);

    Assimp::Importer assimp;
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    Assimp::BaseImporter& importer = importer_for(assimp, files.name, gltf.has_value());
    const aiScene* scene = importer.ReadFile(&assimp, files.name, &files);
    if (scene == nullptr) throw std::runtime_error(failure_of(importer));
    if (scene->mRootNode == nullptr) throw std::runtime_error("it has no faces");
    std::vector<MeshGeometry> meshes = meshes_of(*scene, gltf);
    return {*scene, format, std::move(gltf), std::move(meshes)};
}

}  // namespace minirt
