#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "minirt/format/diagnostics.hpp"

namespace minirt {

enum class SubjectEdition : std::uint8_t { current, old };

/// An error for each thing in a scene file that the mandatory part of 42's miniRT subject does not allow. "-" is
/// standard input.
Report check_subject(const std::filesystem::path& file, SubjectEdition edition);

/// The same for the text of a well-named file.
Report check_subject_text(std::string_view text, SubjectEdition edition);

}  // namespace minirt
