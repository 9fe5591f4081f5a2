#pragma once

#include "minirt/app/element_names.hpp"
#include "minirt/format/diagnostics.hpp"
#include "minirt/render/empty_picture.hpp"

namespace minirt {

/// A report on the scene of this name, with one warning if its picture is almost empty and otherwise nothing.
inline Report report_if_empty(const Renderer& renderer, const Scene& scene, const Document& document, const View& view,
                              Resolution size, const std::string& name) {
    const std::optional<std::string> reason = why_empty(renderer, scene, view, size, element_namer(scene, document));
    if (!reason) return {name};
    return {name, {{Severity::warning, *reason}}, 0, 1};
}

}  // namespace minirt
