#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minirt {

/// The kinds of field that the subject has.
enum class SubjectType : std::uint8_t { point, direction, colour, ratio, size, fov, pixels };

/// What is wrong with the text of one field, as the end of a sentence. Else nothing.
std::optional<std::string> subject_problem(SubjectType type, std::string_view text);

}  // namespace minirt
