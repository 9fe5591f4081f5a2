#include "import/gltf_accessors.hpp"

#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>

namespace minirt {
namespace {

enum ComponentType : std::uint16_t { uint8 = 5121, uint16 = 5123, uint32 = 5125, float32 = 5126 };

void require(bool condition) {
    if (!condition) throw UnreadGeometry();
}

/// Below 2^31, so that a product of two cannot overflow.
std::size_t natural(const nlohmann::json& number) {
    require(number.is_number_unsigned() && number.get<std::uint64_t>() <= INT32_MAX);
    return number.get<std::size_t>();
}

std::size_t natural_or(const nlohmann::json& object, const char* key, std::size_t otherwise) {
    return object.contains(key) ? natural(object.at(key)) : otherwise;
}

template <class T>
T value_at(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace

/// Where an accessor's elements are. They all lie within its buffer view.
struct GltfAccessors::Layout {
    std::size_t accessor;
    const char* first;
    std::size_t count;
    std::size_t stride;
    std::size_t type;
    std::size_t component_bytes;
    std::size_t components;

    std::uint32_t integer(std::size_t element, std::size_t component) const {
        const char* bytes = first + element * stride + component * component_bytes;
        if (type == uint8) return value_at<std::uint8_t>(bytes);
        return type == uint16 ? value_at<std::uint16_t>(bytes) : value_at<std::uint32_t>(bytes);
    }

    /// Integers stand for 0 to 1.
    float real(std::size_t element, std::size_t component) const {
        if (type == float32) return value_at<float>(first + element * stride + component * sizeof(float));
        return float(integer(element, component)) / (type == uint8 ? 255.0F : 65535.0F);
    }

    /// Whether the elements are an array of `T` as they are.
    template <class T>
    bool is_array_of() const {
        return stride == sizeof(T) && components * component_bytes == sizeof(T) &&
               reinterpret_cast<std::uintptr_t>(first) % 4 == 0;
    }

    template <class T>
    std::span<const T> in_place() const {
        return {reinterpret_cast<const T*>(first), count};
    }

    template <class T>
    std::span<const T> converted(Arrays<T>& arrays, const auto& element_at) const {
        std::vector<T>& array = arrays[accessor];
        array.reserve(count);
        while (array.size() < count) array.push_back(element_at(array.size()));
        return array;
    }
};

std::string_view GltfAccessors::buffer_view(const nlohmann::json& index) const {
    const nlohmann::json& view = document_.at("bufferViews").at(natural(index));
    const std::size_t buffer = natural(view.at("buffer"));
    const std::size_t offset = natural_or(view, "byteOffset", 0);
    const std::size_t length = natural(view.at("byteLength"));
    require(buffer < buffers_.size() && offset + length <= buffers_[buffer].size());
    return buffers_[buffer].substr(offset, length);
}

GltfAccessors::Layout GltfAccessors::layout_of(const nlohmann::json& accessor) const {
    const nlohmann::json& given = document_.at("accessors").at(natural(accessor));
    const std::size_t type = natural(given.at("componentType"));
    const nlohmann::json& shape = given.at("type");
    const std::size_t component_bytes = type == uint8 ? 1 : type == uint16 ? 2 : 4;
    const std::size_t components = shape == "SCALAR" ? 1 : shape == "VEC2" ? 2 : shape == "VEC3" ? 3 : 4;
    require(!given.contains("sparse") && (components < 4 || shape == "VEC4"));
    require(type == uint8 || type == uint16 || type == (components == 1 ? uint32 : float32));

    const nlohmann::json& view = given.at("bufferView");
    const std::string_view bytes = buffer_view(view);
    const std::size_t size = components * component_bytes;
    const std::size_t stride = natural_or(document_.at("bufferViews").at(natural(view)), "byteStride", size);
    const std::size_t offset = natural_or(given, "byteOffset", 0);
    const std::size_t count = natural(given.at("count"));
    require(count > 0 && stride >= size && offset + (count - 1) * stride + size <= bytes.size());
    return {natural(accessor), bytes.data() + offset, count, stride, type, component_bytes, components};
}

std::span<const aiVector3D> GltfAccessors::vectors(const nlohmann::json& accessor) {
    const Layout layout = layout_of(accessor);
    require(layout.components == 3 && layout.type == float32);
    if (layout.is_array_of<aiVector3D>()) return layout.in_place<aiVector3D>();
    return layout.converted(
        vectors_, [&](std::size_t i) { return aiVector3D(layout.real(i, 0), layout.real(i, 1), layout.real(i, 2)); });
}

std::span<const aiVector3D> GltfAccessors::uvs(const nlohmann::json& accessor) {
    const Layout layout = layout_of(accessor);
    require(layout.components == 2);
    return layout.converted(uvs_,
                            [&](std::size_t i) { return aiVector3D(layout.real(i, 0), 1 - layout.real(i, 1), 0); });
}

std::span<const aiColor4D> GltfAccessors::colours(const nlohmann::json& accessor) {
    const Layout layout = layout_of(accessor);
    require(layout.components >= 3);
    return layout.converted(colours_, [&](std::size_t i) {
        const float alpha = layout.components == 4 ? layout.real(i, 3) : 1;
        return aiColor4D(layout.real(i, 0), layout.real(i, 1), layout.real(i, 2), alpha);
    });
}

std::span<const std::uint32_t> GltfAccessors::indices(const nlohmann::json& accessor) {
    const Layout layout = layout_of(accessor);
    require(layout.components == 1);
    if (layout.is_array_of<std::uint32_t>()) return layout.in_place<std::uint32_t>();
    return layout.converted(indices_, [&](std::size_t i) { return layout.integer(i, 0); });
}

std::span<const std::uint32_t> GltfAccessors::sequence(std::size_t count) {
    const auto [entry, is_new] = sequences_.try_emplace(count, count);
    if (is_new) std::iota(entry->second.begin(), entry->second.end(), 0);
    return entry->second;
}

}  // namespace minirt
