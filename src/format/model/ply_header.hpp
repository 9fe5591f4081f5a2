#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "format/model/imported_model.hpp"

namespace minirt {

struct PlyProperty {
    enum class Type : std::uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64, none };

    std::string name;
    Type type = Type::none;
    Type count_type = Type::none;  ///< For a list.
    std::size_t offset = 0;        ///< In a binary record, if no list comes before it.
};

std::size_t size_of(PlyProperty::Type type);

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
    std::size_t least_bytes = 0;  ///< Of a binary record whose lists are empty.

    const PlyProperty* find(std::string_view property) const;
};

struct PlyHeader {
    std::string format;
    std::vector<PlyElement> elements;
    bool names_texture = false;
};

/// Leaves `in` at the data. Throws `std::runtime_error` if the header is damaged, declares more faces than the request
/// allows, or more data than the file has: Assimp would reserve the memory first, and make up what is missing.
PlyHeader read_ply_header(std::istream& in, const ModelRequest& request);

}  // namespace minirt
