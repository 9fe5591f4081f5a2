#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "format/model/imported_model.hpp"

// Kinds of file by their first bytes: to choose a model's reader, and to say what was opened by mistake.

namespace minirt {

struct FileKind {
    std::string_view name;             ///< "a PNG image"
    std::string_view advice;           ///< How a scene can use it. May be empty.
    std::optional<ModelFormat> model;  ///< For a model that can be read.
};

/// The kind of a file that is neither a scene nor a Wavefront OBJ file, from its first few kilobytes and its size.
/// Null if it may be either, or is unknown.
const FileKind* recognise(std::string_view start, std::size_t size);

/// The same, with OBJ files too.
const FileKind* recognise_non_scene(std::string_view start, std::size_t size);

}  // namespace minirt
