#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "format/model/imported_model.hpp"

namespace minirt {

/// What follows the keyword of an OBJ or MTL statement that takes a name. The name may have spaces and `#` in it, as
/// in `Material #25`, so only a `#` between blanks starts a comment.
std::string_view name_in(std::string_view arguments);

/// The materials of an OBJ file's MTL files.
class MaterialLibrary {
  public:
    /// What is read, and what goes wrong, is noted in `imported`.
    MaterialLibrary(std::filesystem::path obj_file, ImportedModel& imported)
        : obj_file_(std::move(obj_file)), imported_(imported) {}

    /// Reads the files of an `mtllib` statement.
    void read(const std::string& names);

    /// The material for a `usemtl` statement, whose images are then added to the model's. Nothing if no file has it.
    std::optional<ModelMaterial> use(const std::string& name);

  private:
    void read_file(const std::string& name, const std::optional<std::filesystem::path>& file);

    struct Entry {
        ModelMaterial material;
        std::vector<std::string> images;  ///< What the maps index, relative to the OBJ file's folder.
    };

    std::filesystem::path obj_file_;
    ImportedModel& imported_;
    std::map<std::string, Entry> entries_;
    bool lacks_a_file_ = false;
};

}  // namespace minirt
