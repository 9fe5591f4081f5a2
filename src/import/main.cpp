// minirt-import FILE EXTENSION MOST_TRIANGLES materials|geometry: reads a model for minirt. See transfer.hpp.

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <span>

#include "format/model/transfer.hpp"
#include "import/assimp_scene.hpp"
#include "import/materials.hpp"
#include "import/meshes.hpp"
#include "import/nodes.hpp"
#include "import/resource_limits.hpp"

namespace minirt {
namespace {

ImportedModel import_model(const ModelRequest& request, ModelFormat format) {
    limit_resources(file_size(request.file));
    ImportedModel imported;
    const AssimpScene source = read_with_assimp(request, format, imported.model);
    imported.named_images = images_named_by(source.scene);
    const Nodes nodes(source);
    if (request.with_materials) imported.model.camera = nodes.camera();
    const std::vector<MeshStyle> styles =
        request.with_materials ? convert_materials(source, imported) : std::vector<MeshStyle>(source.scene.mNumMeshes);
    convert_meshes(source, nodes.placements(), styles, request.most_triangles, imported.model);
    return imported;
}

ImportAnswer answer_to(std::span<char*> arguments) try {
    const auto format = ModelFormat(std::ranges::find(format_extensions, arguments[2]) - format_extensions.begin());
    const bool with_materials = std::string_view(arguments[4]) == "materials";
    return {{}, import_model({arguments[1], std::stoul(arguments[3]), with_materials}, format)};
} catch (const std::bad_alloc&) {
    return {std::string(too_much_memory)};
} catch (const std::exception& error) {
    return {error.what()};
}

struct Output {
    std::FILE* file;

    void bytes(const void* address, std::size_t count) const {
        if (count > 0 && std::fwrite(address, count, 1, file) != 1) _exit(EXIT_FAILURE);
    }
};

}  // namespace
}  // namespace minirt

int main(int argc, char** argv) {
    minirt::Output output{fdopen(minirt::import_descriptor, "wb")};
    if (argc != 5 || output.file == nullptr) {
        std::fputs("minirt starts this program to read a model. To see one, run: minirt FILE\n", stderr);
        return 2;
    }
    minirt::ImportAnswer answer = minirt::answer_to({argv, argv + argc});
    minirt::Transfer<minirt::Output>{output}(answer);
    _exit(std::fflush(output.file) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);  // Freeing it all would only take time.
}
