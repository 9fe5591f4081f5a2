#include "format/model/read_model.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "format/file_kinds.hpp"
#include "format/model/import_process.hpp"
#include "format/model/model_images.hpp"
#include "format/model/obj_file.hpp"
#include "format/model/ply_file.hpp"
#include "format/model/stl_file.hpp"
#include "format/text.hpp"
#include "minirt/format/asset_files.hpp"

namespace minirt {
namespace {

std::optional<ModelFormat> format_by_extension(const std::filesystem::path& name) {
    const std::string extension = name.extension();
    const auto* found =
        std::ranges::find_if(format_extensions, [&](std::string_view known) { return same_word(known, extension); });
    if (found == format_extensions.end()) return std::nullopt;
    return static_cast<ModelFormat>(found - format_extensions.begin());
}

ModelFormat format_of(const std::filesystem::path& file, const std::filesystem::path& name) {
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::system_error(errno, std::generic_category());
    const std::uintmax_t size = file_size(file);
    if (size == 0) throw std::runtime_error("it is empty");
    if (size > limits::file_bytes) throw std::runtime_error("the file is larger than the limit of 1 GiB");
    std::string start(std::min<std::size_t>(size, 1 << 16), '\0');
    in.read(start.data(), std::ssize(start));

    const std::optional<ModelFormat> named = format_by_extension(name);
    const FileKind* kind = recognise(start, size);
    if (kind == nullptr || (named == ModelFormat::three_mf && start.starts_with("PK")))
        return named.value_or(ModelFormat::obj);
    if (kind->model) return *kind->model;
    throw std::runtime_error(
        fmt::format("it is {}; a model must be glTF, GLB, OBJ, STL, PLY, FBX, DAE or 3MF", kind->name));
}

ImportedModel import_model(const ModelRequest& request, ModelFormat format) {
    std::optional<ImportedModel> imported;
    if (format == ModelFormat::obj) imported = read_obj(request);
    if (format == ModelFormat::stl) imported = read_binary_stl(request);
    if (format == ModelFormat::ply) imported = read_binary_ply(request);
    return imported ? std::move(*imported) : import_in_child_process(request, format);
}

}  // namespace

std::span<const std::string_view> model_extensions() { return format_extensions; }

bool is_model_file(const std::filesystem::path& file) { return format_by_extension(file).has_value(); }

ModelData read_model(const ModelRequest& request, const std::filesystem::path& name) {
    // The caller may hold a lock that other tasks of its arena wait for, so this thread must not take those up.
    return tbb::this_task_arena::isolate([&] {
        report_geometry_progress(request, 0);
        ImportedModel imported = import_model(request, format_of(request.file, name));
        imported.model.has_materials = request.with_materials;
        report_geometry_progress(request, 1);
        ModelData model = with_images(std::move(imported), request);
        report_image_progress(request, 1);
        return model;
    });
}

}  // namespace minirt
