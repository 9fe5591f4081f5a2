#include "format/model/obj_statements.hpp"

#include <fmt/format.h>

#include "format/model/mtl_file.hpp"
#include "format/problems.hpp"
#include "format/text.hpp"
#include "format/tokens.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {
namespace {

constexpr std::size_t lines_between_reports = 1 << 15;

std::optional<ObjStatements::Kind> kind_of_keyword(std::string_view keyword) {
    using enum ObjStatements::Kind;
    if (keyword == "f") return face;
    if (keyword == "v") return position;
    if (keyword == "vt") return uv;
    if (keyword == "vn") return normal;
    if (keyword == "usemtl") return material;
    if (keyword == "mtllib") return library;
    return std::nullopt;
}

/// Without its comment and the blanks at its end.
std::string_view code_of(std::string_view line) {
    line = line.substr(0, line.find('#'));
    while (line.ends_with(' ') || line.ends_with('\t')) line.remove_suffix(1);
    return line;
}

}  // namespace

std::optional<ObjStatements::Kind> ObjStatements::next() {
    while (const std::optional<std::string_view> line = lines_.next()) {
        first_line_ = ++lines_read_;
        if (lines_read_ % lines_between_reports == 0) {
            request_.control.require_not_stopped();
            report_geometry_progress(request_, progress_before_ + lines_.fraction_read() / 2);
        }
        const std::string_view keyword = first_word(*line);
        if (const std::optional<Kind> kind = kind_of_keyword(keyword)) {
            if (kind == Kind::material || kind == Kind::library) {
                if (kind == Kind::material && !request_.with_materials) continue;
                arguments_ = name_in(after(*line, keyword));
                return kind;
            }
            arguments_ = code_of(after(*line, keyword));
            if (arguments_.ends_with('\\')) arguments_ = joined_from(arguments_);
            return kind;
        }
        if (has_binary(keyword)) throw Refusal{std::string(not_text_message)};
    }
    return std::nullopt;
}

std::string_view ObjStatements::joined_from(std::string_view first) {
    joined_ = first;
    while (joined_.ends_with('\\')) {
        joined_.back() = ' ';
        joined_ += code_of(lines_.next().value_or(""));
        ++lines_read_;
        if (joined_.size() > limits::line_bytes) fail("with its continuations, it is longer than the limit of 64 KiB");
    }
    return joined_;
}

void ObjStatements::fail(std::string_view problem) const {
    throw Refusal{fmt::format("line {}: {}", first_line_, problem)};
}

}  // namespace minirt
