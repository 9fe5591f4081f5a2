#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "format/asset_reader.hpp"
#include "format/source.hpp"

namespace minirt {

/// Looks up what lines name: textures, meshes and materials.
class Linker {
  public:
    Linker(Scene& scene, Source& source, const std::filesystem::path& folder)
        : scene_(scene), source_(source), assets_(scene, folder) {}

    /// Reads the files that a line names into the scene, and its element. False if one of them cannot be read.
    bool link_files(Line& line, Problems& problems);

    /// Notes a named material that has had its error, so that the lines that use it get none.
    void excuse(const std::string& material) { excused_.insert(material); }

    /// Once every named material is in the scene: removes those that cannot be used.
    void check_named_materials(Problems& problems);

    /// After that, from any thread: completes the object on a line with its files, its name and a shared material.
    void link_object(std::uint32_t index, Line& line, Problems& problems);

  private:
    struct MaterialHash {
        std::size_t operator()(const Material& material) const;
    };

    bool check_material(Line& line, Problems& problems) const;
    void report_unknown(const Line& line, const Material& material, Problems& problems) const;
    std::uint32_t shared_index(const Material& material);

    Scene& scene_;
    Source& source_;
    AssetReader assets_;
    std::set<std::string> excused_;
    std::unordered_map<Material, std::uint32_t, MaterialHash> indices_{{Material{}, 0}};
    std::mutex mutex_;
};

}  // namespace minirt
