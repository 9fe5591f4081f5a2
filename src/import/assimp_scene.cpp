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

#include "format/model/file_search.hpp"
#include "format/text.hpp"
#include "import/resource_limits.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

/// The files that Assimp sees: the model under a plain name, and whatever it names, as `find_named_file` finds it.
class ModelFiles : public Assimp::IOSystem {
  public:
    ModelFiles(fs::path file, ModelFormat format, std::vector<fs::path>& others)
        : name("minirt-model" + std::string(format_extensions[static_cast<std::size_t>(format)])),
          file_(std::move(file)),
          others_(others) {}

    const std::string name;
    std::string contents;  ///< If not empty, it takes the place of the model's.

    bool Exists(const char* other) const override {
        return other == name || find_named_file(file_.parent_path(), other);
    }

    Assimp::IOStream* Open(const char* other, const char* /*mode*/) override {
        if (other == name && contents.empty()) return disk_.Open(file_.c_str(), "rb");
        if (other == name)
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size());
        const std::optional<fs::path> found = find_named_file(file_.parent_path(), other);
        if (!found) return nullptr;
        if (std::ranges::count(others_, canonical(*found)) == 0) {
            if (file_size(*found) > limits::file_bytes)
                throw std::runtime_error(quoted_file(other) + " is larger than the limit of 1 GiB");
            others_.push_back(canonical(*found));
            limit_resources(input_bytes_ += file_size(*found));
        }
        return disk_.Open(found->c_str(), "rb");
    }

    void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
    char getOsSeparator() const override { return '/'; }

  private:
    Assimp::DefaultIOSystem disk_;
    fs::path file_;
    std::vector<fs::path>& others_;
    std::size_t input_bytes_ = file_size(file_);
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

}  // namespace

AssimpScene read_with_assimp(const ModelRequest& request, ModelFormat format, ModelData& model) {
    ModelFiles files(request.file, format, model.files);
    std::optional<GltfDetails> gltf;
    if (format == ModelFormat::glb || format == ModelFormat::gltf)
        gltf = prepare_gltf(request, format, files.contents, model);
    if (format == ModelFormat::collada) files.contents = tidied_xml(request.file);

    Assimp::Importer assimp;
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    Assimp::BaseImporter& importer = importer_for(assimp, files.name, gltf.has_value());
    const aiScene* scene = importer.ReadFile(&assimp, files.name, &files);
    if (scene == nullptr) throw std::runtime_error(failure_of(importer));
    if (scene->mRootNode == nullptr) throw std::runtime_error("it has no faces");
    return {*scene, format, std::move(gltf)};
}

}  // namespace minirt
