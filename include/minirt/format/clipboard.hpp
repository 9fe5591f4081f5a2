#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "minirt/format/diagnostics.hpp"
#include "minirt/scene/element.hpp"

// Parts of a scene as `.rt` text. `folder` is what the scene's file names are relative to: `Document::folder`.

namespace minirt {

/// Text that opens by itself from any folder: these elements, the members of the groups among them, the named
/// materials that they use and, hidden, the groups that copies need. An element whose group stays behind loses its
/// `in=` and `role=`; `replacements` may stand in for it, to give it the scene's coordinates.
std::string clipboard_text(const Scene& scene, std::span<const Id> ids, const std::filesystem::path& folder,
                           const std::map<Id, Element>& replacements = {});

struct Pasted {
    std::vector<Element> elements;  ///< To be added in this order. Empty if there are errors.
    Report report;
};

/// Reads any lines of the format, which may also name the scene's own groups and materials. The files that they name
/// are added to the scene; nothing else in it changes. A group, a material or a keyed element whose name is taken gets
/// a new one, but a material, or a hidden group with copies, gives way to the scene's if the two are alike.
Pasted read_clipboard(Scene& scene, std::string_view text, const std::filesystem::path& folder);

}  // namespace minirt
