#pragma once

#include <string>
#include <string_view>

#include "format/line.hpp"

// What there is to say about a line beyond its single values.

namespace minirt {

/// `the fields are centre, diameter, colour`
std::string usage_of(const Description& description);

void warn_of_extra_fields(const Line& line, std::string_view fields, Problems& problems);

void warn_of_unknown_attribute(const Line& line, std::string_view key, Problems& problems);
void warn_of_absent_colour(const Line& line, Problems& problems);

/// For a line whose fields have been read.
void check_line(Line& line, Problems& problems);

/// Reads an `R` line from its tokens. Nothing on one is an error: it is capped or ignored.
void read_resolution(Line& line, Problems& problems);

}  // namespace minirt
