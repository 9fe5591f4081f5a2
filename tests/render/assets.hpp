#pragma once

// Meshes and images for test scenes, whose lines name them as m.obj and t.ppm.

#include "render/pictures.hpp"

namespace minirt::testing {

/// A closed unit sphere of triangles, each written by a pattern that takes its three corners.
std::string globe(const std::string& pattern);
std::string globe_obj();

/// From -1 to 1. Each of six bits winds one face inwards.
std::string cube_obj(unsigned reversed_faces = 0);

Scene with_mesh(const std::string& text, const std::string& obj = globe_obj());

TextureImage texture_of(int width, int height, const std::function<Texel(int x, int y)>& texel_at);

Scene with_texture(const std::string& text, int width, int height, const std::function<Texel(int x, int y)>& texel_at,
                   const std::string& obj = globe_obj());

}  // namespace minirt::testing
