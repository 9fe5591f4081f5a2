#include "format/model/ply_header.hpp"

#include <sstream>
#include <stdexcept>

#include "format/text.hpp"

namespace minirt {
namespace {

PlyProperty::Type ply_type_named(const std::string& name) {
    constexpr std::array old_names{"char", "uchar", "short", "ushort", "int", "uint", "float", "double"};
    constexpr std::array new_names{"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    std::size_t index = 0;
    while (index < old_names.size() && name != old_names[index] && name != new_names[index]) ++index;
    if (index == old_names.size()) throw std::runtime_error("it is damaged (it has the type " + in_quotes(name) + ")");
    return static_cast<PlyProperty::Type>(index);
}

void add_property(std::istream& words, PlyElement& element) {
    PlyProperty property{.offset = element.least_bytes};
    std::string type;
    words >> type;
    if (type == "list") {
        words >> type;
        property.count_type = ply_type_named(type);
        words >> type;
    }
    property.type = ply_type_named(type);
    words >> property.name;
    element.least_bytes +=
        size_of(property.count_type != PlyProperty::Type::none ? property.count_type : property.type);
    element.properties.push_back(property);
}

void check_sizes(const PlyHeader& header, std::size_t data_bytes, std::size_t most_triangles) {
    double needed = 0;
    for (const PlyElement& element : header.elements) {
        if (element.name == "face" && element.count > most_triangles)
            throw std::runtime_error(std::string(too_many_triangles));
        // A number in text has a digit and a blank.
        const std::size_t bytes = header.format == "ascii" ? 2 * element.properties.size() : element.least_bytes;
        needed += double(element.count) * double(std::max<std::size_t>(bytes, 1));
    }
    const auto has_faces = [](const PlyElement& e) {
        return e.count > 0 && (e.name == "face" || e.name == "tristrips");
    };
    if (std::ranges::none_of(header.elements, has_faces)) throw std::runtime_error("it has no faces, only points");
    if (needed > double(data_bytes) + 1) throw std::runtime_error(std::string(ends_early));
}

}  // namespace

std::size_t size_of(PlyProperty::Type type) {
    constexpr std::array<std::size_t, 9> sizes{1, 1, 2, 2, 4, 4, 4, 8, 0};
    return sizes[static_cast<std::size_t>(type)];
}

const PlyProperty* PlyElement::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &PlyProperty::name);
    return found == properties.end() ? nullptr : &*found;
}

PlyHeader read_ply_header(std::istream& in, const ModelRequest& request) {
    constexpr int most_lines = 10'000;
    PlyHeader header;
    std::string line(limits::line_bytes, '\0');
    for (int i = 0; i < most_lines && in.getline(line.data(), std::ssize(line)); ++i) {
        std::istringstream words(line.c_str());  // NOLINT(*-redundant-string-cstr): up to the terminator.
        std::string keyword;
        words >> keyword;
        if (keyword == "format") words >> header.format;
        if (keyword == "comment" && words >> keyword) {
            header.names_texture |= same_word(keyword, "TextureFile");
        } else if (keyword == "element") {
            PlyElement& element = header.elements.emplace_back();
            words >> element.name >> element.count;
        } else if (keyword == "property" && !header.elements.empty()) {
            add_property(words, header.elements.back());
        } else if (keyword == "end_header" && !in.eof()) {
            check_sizes(header, file_size(request.file) - in.tellg(), request.most_triangles);
            return header;
        }
    }
    throw std::runtime_error("it is damaged (its header does not end)");
}

}  // namespace minirt
