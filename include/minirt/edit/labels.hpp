#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "minirt/scene/description.hpp"

namespace minirt {

/// What to call elements: by their own name, their model's file, or else their kind and their number among that kind,
/// as in "box 1" and "chair copy 3". It keeps its counts, so it serves only until elements come or go.
class Labels {
  public:
    std::string of(const Scene& scene, Id id);

  private:
    struct Numbering {
        std::vector<std::uint32_t> numbers;  ///< By slot, as far as has been asked for.
        std::unordered_map<const void*, std::uint32_t> counts;
    };

    std::uint32_t number_of(const Scene& scene, Id id);

    std::map<Id::Kind, Numbering> numberings_;
};

/// For one label. It counts all the elements before this one.
inline std::string label_of(const Scene& scene, Id id) { return Labels().of(scene, id); }

/// The label of a single element, or else their number: "3 things".
std::string label_of(const Scene& scene, std::span<const Id> ids);

/// The kind of an element that exists. Quicker than getting the element.
const Description& describe(const Scene& scene, Id id);

/// Makes names that no group, material or key of a scene uses, nor any name made before.
class UniqueNames {
  public:
    explicit UniqueNames(const Scene& scene) : scene_(scene) {}

    /// `name` itself if it is free. Otherwise "mug" and "mug2" both give "mug3", or the next that is.
    std::string like(const std::string& name);

  private:
    const Scene& scene_;
    std::unordered_map<std::string, int> last_numbers_;
    std::set<std::string> made_;
};

}  // namespace minirt
