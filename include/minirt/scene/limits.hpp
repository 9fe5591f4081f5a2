#pragma once

#include <cstddef>

namespace minirt::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t line_bytes = std::size_t{1} << 16;
inline constexpr std::size_t objects = 10'000'000;
inline constexpr std::size_t triangles = 10'000'000;   ///< In all of a scene's mesh files together.
inline constexpr std::size_t model_nodes = 1'000'000;  ///< In one file, as are the materials.
inline constexpr std::size_t model_materials = 65'536;
inline constexpr std::size_t lights = 1024;  ///< Shapes that are lamps count too.
inline constexpr double magnitude = 1e15;
inline constexpr int material_depth = 16;                    ///< How many named materials may build on one another.
inline constexpr int group_depth = 16;                       ///< How many groups and copies may be inside one another.
inline constexpr std::size_t drawn_objects = 1'000'000'000;  ///< Counting each once for every copy that draws it.
inline constexpr std::size_t drawn_planes = 100'000;     ///< The same for planes, which every ray is tested against.
inline constexpr std::size_t drawn_groups = 10'000'000;  ///< The same for groups and copies.
inline constexpr double group_scale = 1e12;  ///< How much a chain of groups may enlarge or shrink what is in it.
inline constexpr int samples = 65536;
inline constexpr int depth = 64;
inline constexpr double exposure = 64;  ///< In stops, up or down.

}  // namespace minirt::limits
