#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "format/model/imported_model.hpp"

namespace minirt {

/// The `mtllib` and `usemtl` statements of an OBJ file, which may come in either order, and its vertices' colours.
class ObjMaterials {
  public:
    /// These two are false past the limit on materials.
    bool add_library(std::string_view names);
    bool use(std::string_view name, std::size_t first_triangle);

    /// From 0 to 1 or, in the whole file, from 0 to 255.
    void set_colour(std::size_t position, const glm::vec3& colour);

    /// Reads the libraries, and gives the model's one mesh its colours and materials. For a request without
    /// materials, it only notes the files that are named, so that none is overwritten.
    void apply_to(ImportedModel& imported, const ModelRequest& request) const;

  private:
    struct Run {
        std::size_t first_triangle = 0;
        std::string name;
    };

    void apply_colours(TriangleMesh& mesh) const;

    std::vector<std::string> libraries_;
    std::set<std::string> names_;  ///< Of libraries and materials.
    std::vector<Run> runs_{Run{}};
    std::vector<glm::vec3> colours_;  ///< Negative for none.
};

}  // namespace minirt
