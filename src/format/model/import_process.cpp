#include "format/model/import_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <utility>

#include "format/model/transfer.hpp"
#include "minirt/platform/child_process.hpp"
#include "minirt/platform/system.hpp"

namespace minirt {
namespace {

/// The import program while it runs, and the pipe from it.
class ImportProcess {
  public:
    ImportProcess(const ModelRequest& request, ModelFormat format)
        : request_(request), expected_seconds_(0.01 + double(file_size(request.file)) / 1e8) {
        Descriptor write_end;
        std::tie(pipe_, write_end) = make_pipe();
        process_.emplace(std::vector<std::string>{program_file().replace_filename("minirt-import"), request.file,
                                                  std::string(format_extensions[static_cast<std::size_t>(format)]),
                                                  std::to_string(request.most_triangles),
                                                  request.with_materials ? "materials" : "geometry"},
                         std::map<int, int>{{import_descriptor, write_end.number()}});
    }

    /// Fills `count` bytes from the pipe.
    void bytes(void* address, std::size_t count) {
        for (auto *at = static_cast<char*>(address), *end = at + count; at != end;) {
            wait_for_data();
            const ssize_t got = read(pipe_.number(), at, end - at);
            if (got == 0) throw std::runtime_error(reason_for(process_->wait()));
            if (got > 0 || errno != EINTR) at += checked(got);
        }
    }

  private:
    using Clock = std::chrono::steady_clock;

    /// Assimp does not say how far it is, so the progress is an estimate from the time and the file's size.
    void wait_for_data() const {
        constexpr int interval_ms = 30;
        for (pollfd pipe{pipe_.number(), POLLIN, 0};;) {
            request_.control.require_not_stopped();
            if (poll(&pipe, 1, interval_ms) > 0) return;
            const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
            report_geometry_progress(request_, seconds / (seconds + expected_seconds_));
        }
    }

    static std::string reason_for(int status) {
        constexpr int missing_library = 127;
        if (WIFEXITED(status) && WEXITSTATUS(status) == missing_library) return "minirt-import lacks a library";
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) return "it is damaged (reading it does not end)";
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return "there is not enough memory for it";
        return "it is damaged (it crashed the reader)";
    }

    const ModelRequest& request_;
    double expected_seconds_;
    Clock::time_point start_ = Clock::now();
    Descriptor pipe_;
    std::optional<ChildProcess> process_;
};

/// Whether every index is from `least` to below `count`.
bool are_within(const std::vector<CornerIndices>& indices, std::int32_t least, std::size_t count) {
    bool within = true;
    for (const CornerIndices& corners : indices) {
        for (const std::int32_t index : corners) within &= std::uint32_t(index) - least < count - least;
    }
    return within;
}

bool is_sound(const TriangleMesh& mesh, std::size_t materials) {
    const auto fits = [&](const auto& attribute) {
        if (attribute.indices.empty())
            return attribute.values.empty() || attribute.values.size() == mesh.positions.size();
        return attribute.indices.size() == mesh.triangles.size() &&
               are_within(attribute.indices, -1, attribute.values.size());
    };
    return !mesh.triangles.empty() && are_within(mesh.triangles, 0, mesh.positions.size()) && fits(mesh.normals) &&
           fits(mesh.uvs) && fits(mesh.colours) &&
           (mesh.materials.size() == 1 || mesh.materials.size() == mesh.triangles.size()) &&
           std::ranges::max(mesh.materials) < materials;
}

/// A damaged file may have corrupted the other program's memory without ending it.
bool is_sound(const ImportedModel& imported) {
    const ModelData& model = imported.model;
    bool sound = !model.instances.empty();
    for (const TriangleMesh& mesh : model.meshes) sound &= is_sound(mesh, model.materials.size());
    for (const MeshInstance& instance : model.instances) sound &= instance.mesh < model.meshes.size();
    for (const ModelMaterial& material : model.materials) {
        for (const auto member : texture_maps) {
            if (const std::optional<TextureMap>& map = material.*member) sound &= map->image < imported.images.size();
        }
    }
    return sound;
}

}  // namespace

ImportedModel import_in_child_process(const ModelRequest& request, ModelFormat format) {
    ImportProcess process(request, format);
    ImportAnswer answer;
    Transfer<ImportProcess>{process}(answer);
    if (!answer.error.empty()) throw std::runtime_error(answer.error);
    if (!is_sound(answer.imported)) throw std::runtime_error("it is damaged");
    return std::move(answer.imported);
}

}  // namespace minirt
