#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "format/text.hpp"

namespace minirt {

/// Puts `text` in place of `part`, which may be empty.
struct Splice {
    std::string_view part;
    std::string text;
};

/// `whole` with the splices made. Their parts lie within it and do not overlap; insertions at one place keep their
/// order.
inline std::string spliced(std::string_view whole, std::vector<Splice> splices, std::size_t spare_capacity = 0) {
    std::ranges::stable_sort(splices, {},
                             [&](const Splice& s) { return std::pair(offset_in(whole, s.part), s.part.size()); });
    std::size_t size = whole.size() + spare_capacity;
    for (const Splice& splice : splices) size += splice.text.size();
    std::string result;
    result.reserve(size);
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        const std::size_t start = std::max(done, offset_in(whole, splice.part));
        result.append(whole.substr(done, start - done)).append(splice.text);
        done = std::max(start, offset_in(whole, splice.part) + splice.part.size());
    }
    result.append(whole.substr(done));
    return result;
}

}  // namespace minirt
