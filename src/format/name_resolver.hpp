#pragma once

#include <tbb/spin_mutex.h>

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "format/asset_reader.hpp"
#include "format/guessed_attributes.hpp"
#include "format/source.hpp"

namespace minirt {

/// Looks up what lines name: textures, meshes and materials.
class NameResolver {
  public:
    NameResolver(Scene& scene, Source& source, const std::filesystem::path& folder, const ReadControl& control)
        : scene_(scene),
          source_(source),
          assets_(scene, folder, control),
          guesses_(scene, folder, [this](const std::string& name) {
              const std::scoped_lock lock(files_mutex_);
              return assets_.texture(name);
          }) {}

    /// Notes a named material that has had its error, so that the lines that use it get none.
    void excuse(const std::string& material) { excused_.insert(material); }

    /// Once they are all in the scene: gives them their files, and removes those that cannot be used.
    void resolve_sky_and_materials(Problems& problems);

    /// After that, from any thread: completes the object on a line with its files, its name and a shared material.
    void resolve_object(std::uint32_t index, Line& line, Problems& problems);

    /// After the last object.
    void warn_of_guesses(Problems& problems) const { guesses_.warn(problems); }

  private:
    struct MaterialHash {
        std::size_t operator()(const Material& material) const;
    };

    bool resolve_files(Line& line, Problems& problems);
    void resolve_files_of(Id id, Problems& problems);
    bool check_named_material(Id id, Problems& problems);
    void leave_out(Id id);
    bool check_material(Line& line, Problems& problems) const;
    void report_unknown(const Line& line, const Material& material, Problems& problems) const;
    std::uint32_t shared_index(const Material& material);

    Scene& scene_;
    Source& source_;
    AssetReader assets_;
    GuessedAttributes guesses_;
    std::set<std::string> excused_;
    std::unordered_map<Material, std::uint32_t, MaterialHash> indices_{{Material{}, 0}};
    std::mutex files_mutex_;           ///< For `assets_`, which may take long, and `Source::as_loaded`.
    tbb::spin_mutex materials_mutex_;  ///< For `indices_` and the scene's materials and names.
};

}  // namespace minirt
