#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "format/source.hpp"
#include "format/splice.hpp"

namespace minirt {

/// How a scene's text differs from its source. It refers to the source's bytes, but not to the scene.
struct LineChanges {
    std::map<Id, std::vector<Splice>> lines;  ///< What patches or removes each touched element's lines.
    std::string added;                        ///< The new elements' lines.
    bool is_empty = false;                    ///< Whether the scene has no element left.
};

/// Takes time in proportion to the touched and added elements, whatever the size of the scene.
/// Throws `std::runtime_error` if a line would be past the format's limit.
LineChanges changes_to(const Source& source, const Scene& scene, const FileNames& files, const std::set<Id>& touched);

/// The source's bytes with `changes` made, and those of `earlier` for the lines that `changes` does not mention.
/// Throws `std::runtime_error` if the result would be past the format's limit.
std::string rewritten(const Source& source, const LineChanges& changes, const LineChanges& earlier = {});

}  // namespace minirt
