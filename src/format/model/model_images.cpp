#include "format/model/model_images.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <map>
#include <mutex>
#include <sstream>
#include <stdexcept>

#include "format/model/file_search.hpp"
#include "format/text.hpp"
#include "minirt/image/image_file.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

struct ImageJob {
    ImageSource source;
    fs::path file;  ///< Empty for an image inside the model.
    TextureImage image;
    std::string problem;
    std::uint32_t index = 0;  ///< In `ModelData::images`.

    void run() {
        try {
            std::istringstream in(std::move(source.bytes));
            image = file.empty() ? decode_texture(in) : read_texture(file);
        } catch (const std::runtime_error& error) {
            problem = printable(error.what());
        }
    }
};

/// Looks for each name once, and adds the file, or where it should be, to those of the model.
class ImageFiles {
  public:
    ImageFiles(fs::path folder, ModelData& model) : folder_(std::move(folder)), model_(model) {}

    const fs::path& path_of(const std::string& name) {
        const auto [entry, is_new] = paths_.try_emplace(name);
        if (is_new) {
            const std::optional<fs::path> file = find_named_file(folder_, name);
            model_.files.push_back(entry->second = file ? canonical(*file) : folder_ / with_slashes(name));
        }
        return entry->second;
    }

  private:
    fs::path folder_;
    ModelData& model_;
    std::map<std::string, fs::path> paths_;
};

/// Makes one job for each file, however it is spelled. Gives each source's job.
std::vector<std::size_t> plan_jobs(ImportedModel& imported, const fs::path& folder, std::vector<ImageJob>& jobs) {
    ImageFiles files(folder, imported.model);
    for (const std::string& name : imported.named_images) files.path_of(name);
    std::map<fs::path, std::size_t> by_file;
    std::vector<std::size_t> job_of;
    for (ImageSource& source : imported.images) {
        const fs::path file = source.bytes.empty() ? files.path_of(source.name) : "";
        job_of.push_back(file.empty() ? jobs.size() : by_file.try_emplace(file, jobs.size()).first->second);
        if (job_of.back() == jobs.size()) jobs.push_back({std::move(source), file});
    }
    return job_of;
}

void run_jobs(std::vector<ImageJob>& jobs, const ModelRequest& request) {
    std::mutex mutex;
    std::size_t done = 0;
    tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t i) {
        if (request.control.stop.stop_requested()) return;
        jobs[i].run();
        const std::scoped_lock lock(mutex);
        report_image_progress(request, double(++done) / double(jobs.size()));
    });
    request.control.require_not_stopped();
}

/// Exporters put normal maps and height maps in the same slot. A normal map is mostly pale blue.
bool is_normal_map(const TextureImage& image) {
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < image.texels.size(); i += image.texels.size() / 1021 + 1) {
        const Texel texel = image.texels[i];
        sum += glm::vec3(texel >> 16U & 255U, texel >> 8U & 255U, texel & 255U);
    }
    return sum.b > 1.25F * std::max(sum.r, sum.g);
}

/// For the formats that do not say what a map's image holds.
void interpret_maps(ModelMaterial& m, const std::vector<TextureImage>& images) {
    if (m.base_colour_map) m.base_colour = glm::vec3(1);
    if (m.emission_map && m.emission == glm::vec3(0)) m.emission = glm::vec3(1);
    if (m.metallic_map) m.surface.metallic = 1;
    if (m.roughness_map) m.surface.roughness = 1;
    if (m.bump_map && is_normal_map(images[m.bump_map->image])) {
        if (!m.normal_map) m.normal_map = m.bump_map;
        m.bump_map.reset();
    }
    // A colour map's alpha cuts holes, unless it would leave nothing: then it is unused, or holds something else.
    const auto is_solid = [](Texel texel) { return texel >= opaque_alpha; };
    if (!m.alpha_map && m.base_colour_map && std::ranges::any_of(images[m.base_colour_map->image].texels, is_solid))
        m.alpha_map = m.base_colour_map;
    if (m.alpha_map) {
        const bool is_colour = m.base_colour_map && m.base_colour_map->image == m.alpha_map->image;
        if (is_colour || images[m.alpha_map->image].has_transparency) m.alpha_map->channel = TextureMap::Channel::alpha;
    }
    m.alpha_mode = ModelMaterial::AlphaMode::blend;
}

/// Alpha makes every ray that meets a face look at it, so a material that has none says so.
void drop_unused_alpha(ModelMaterial& m, const std::vector<TextureImage>& images, bool has_vertex_alpha) {
    using enum ModelMaterial::AlphaMode;
    const bool is_solid = m.alpha_map && m.alpha_map->channel == TextureMap::Channel::alpha &&
                          !images[m.alpha_map->image].has_transparency;
    if (is_solid || m.alpha_mode == opaque) m.alpha_map.reset();
    if (!m.alpha_map && m.alpha == 1 && !has_vertex_alpha) m.alpha_mode = opaque;
}

bool has_vertex_alpha(const TriangleMesh& mesh) {
    return std::ranges::any_of(mesh.colours.values, [](Texel colour) { return colour < opaque_alpha; });
}

}  // namespace

ModelData with_images(ImportedModel imported, const ModelRequest& request) {
    ModelData& model = imported.model;
    std::vector<ImageJob> jobs;
    const std::vector<std::size_t> job_of = plan_jobs(imported, request.file.parent_path(), jobs);
    run_jobs(jobs, request);
    for (ImageJob& job : jobs) {
        job.index = static_cast<std::uint32_t>(model.images.size());
        if (job.problem.empty()) {
            model.images.push_back(std::move(job.image));
        } else {
            model.warnings.push_back(fmt::format("the texture {}: {}", quoted_file(job.source.name), job.problem));
        }
    }
    const bool vertex_alpha = imported.has_gltf_maps && std::ranges::any_of(model.meshes, has_vertex_alpha);
    for (ModelMaterial& material : model.materials) {
        const bool glows_in_parts = material.emission_map.has_value();
        for (const auto member : texture_maps) {
            std::optional<TextureMap>& map = material.*member;
            if (!map) continue;
            const ImageJob& job = jobs[job_of[map->image]];
            map->image = job.index;
            if (!job.problem.empty()) map.reset();
        }
        if (glows_in_parts && !material.emission_map) material.emission = glm::vec3(0);
        if (!imported.has_gltf_maps) interpret_maps(material, model.images);
        drop_unused_alpha(material, model.images, vertex_alpha);
    }
    return std::move(model);
}

}  // namespace minirt
