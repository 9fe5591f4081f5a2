#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "minirt/scene/vectors.hpp"

namespace minirt {

/// How a value gets to a key from the one before.
enum class Ease : std::uint8_t { smooth, linear, step };

/// One `field=value` of a key. What the numbers mean depends on the field of the element that the key names.
struct KeyedValue {
    std::string field;
    std::variant<double, dvec3> value;
    bool is_target = false;  ///< Written `@x,y,z`: the direction towards that point at the key's time.
    bool operator==(const KeyedValue&) const = default;
};

/// A `key` line: some of one element's values at one time.
struct Keyframe {
    double time = 0;  ///< In seconds.
    std::string target = "name";
    std::vector<KeyedValue> values;
    Ease ease = Ease::smooth;
    bool operator==(const Keyframe&) const = default;
};

}  // namespace minirt
