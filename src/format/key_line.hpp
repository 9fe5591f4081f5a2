#pragma once

#include <string>
#include <string_view>

#include "format/spelling.hpp"

// The `field=value` pairs of a `key` line. Whether they suit the key's element is left to key_resolver.hpp.

namespace minirt {

/// Reads the value that follows the field's name, which was the last token. Returns false if it has the wrong form.
bool read_key_value(Line& line, Problems& problems);

/// `field=value`
std::string spelled(const KeyedValue& value);

/// A key's line with the values of `words`, which are a key's. Those that have not changed keep their spelling.
std::string with_key_values(std::string_view text, const Words& words);

}  // namespace minirt
