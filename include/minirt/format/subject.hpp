#pragma once

#include <cstdint>
#include <filesystem>

#include "minirt/format/diagnostics.hpp"

namespace minirt {

enum class SubjectEdition : std::uint8_t { current, old };

/// An error for each thing in a scene file that the mandatory part of 42's miniRT subject does not allow. "-" is standard
/// input.
Report check_subject(const std::filesystem::path& file, SubjectEdition edition);

}  // namespace minirt
