#pragma once

#include <map>

#include "minirt/format/document.hpp"
#include "minirt/render/probe.hpp"
#include "minirt/scene/description.hpp"

namespace minirt {

/// Names elements by their kinds and their lines. The scene must outlive it.
inline ElementNamer element_namer(const Scene& scene, const Document& document) {
    return [&scene, document, known = std::map<Id, ElementName>()](Id id) mutable {
        const auto [entry, is_new] = known.try_emplace(id);
        if (is_new)
            entry->second = {std::string(describe(get_element(scene, id).value_or(Element{})).noun),
                             document.line_of(id)};
        return entry->second;
    };
}

}  // namespace minirt
