#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/line_stream.hpp"
#include "format/model/imported_model.hpp"

namespace minirt {

/// The statements of an OBJ file that make up a mesh. The rest, such as groups and curves, are passed over.
class ObjStatements {
  public:
    enum class Kind : std::uint8_t { position, uv, normal, face, material, library };

    /// This pass through the file is the half of the read that begins at `progress_before`.
    ObjStatements(LineStream& lines, const ModelRequest& request, double progress_before)
        : lines_(lines), request_(request), progress_before_(progress_before) {}

    /// Moves to the next statement, joining the lines that a backslash continues. Nothing after the last.
    std::optional<Kind> next();

    /// What follows the keyword, up to any comment.
    std::string_view arguments() const { return arguments_; }

    /// Throws a `Refusal` that names the statement's first line.
    [[noreturn]] void fail(std::string_view problem) const;

  private:
    std::string_view joined_from(std::string_view first);

    LineStream& lines_;
    const ModelRequest& request_;
    double progress_before_;
    std::string joined_;
    std::string_view arguments_;
    std::size_t lines_read_ = 0;
    std::size_t first_line_ = 0;
};

}  // namespace minirt
