#pragma once

#include "format/line.hpp"

namespace minirt {

/// Turns the numbers at one place of a line into the value that was meant, with a warning wherever that is a guess.
struct Assumptions {
    const Line& line;
    const Place& place;
    Problems& problems;

    double number_from(double written) const;
    Colour colour_from(dvec3 parts) const;

    /// A camera's stays zero, until the objects that it should look at are known.
    dvec3 direction_from(dvec3 parts, bool is_target) const;

  private:
    void warn(std::string_view text) const;
};

}  // namespace minirt
