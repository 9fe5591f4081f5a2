#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "format/spelling.hpp"
#include "minirt/scene/scene.hpp"

namespace minirt {

inline constexpr std::array all_kinds{Id::Kind::resolution, Id::Kind::render, Id::Kind::ambient,  Id::Kind::camera,
                                      Id::Kind::light,      Id::Kind::sky,    Id::Kind::material, Id::Kind::group,
                                      Id::Kind::object,     Id::Kind::copy,   Id::Kind::key};

/// A scene file's bytes, and where each element's line begins in them. The fields' places are found again by reading
/// the line, so an element costs four bytes here.
struct Source {
    static constexpr std::uint32_t no_line = std::numeric_limits<std::uint32_t>::max();

    std::string bytes;
    bool has_faulty_lines = false;  ///< Whether any drew a warning, and so may have been skipped or overridden.
    std::array<std::vector<std::uint32_t>, all_kinds.size()> line_starts;

    /// Lines that an element's own line overrides. They would take its place if it were removed alone.
    std::multimap<Id, std::uint32_t> overridden;

    /// The elements that differ from what their lines say: a camera that was aimed, a texture that was dropped.
    std::map<Id, Words> as_loaded;

    std::vector<std::uint32_t>& starts(Id::Kind kind) { return line_starts[static_cast<std::size_t>(kind)]; }
    const std::vector<std::uint32_t>& starts(Id::Kind kind) const {
        return line_starts[static_cast<std::size_t>(kind)];
    }

    std::uint32_t start_of(Id id) const {
        return id.index < starts(id.kind).size() ? starts(id.kind)[id.index] : no_line;
    }
};

}  // namespace minirt
