#pragma once

#include <fmt/format.h>

#include <functional>
#include <glm/vec3.hpp>
#include <map>
#include <string>

#include "minirt/render/renderer.hpp"
#include "support/catch.hpp"

namespace minirt::testing {

/// Sanitizers make everything many times slower, so they get fewer random cases.
#ifdef MINIRT_SANITIZED
inline constexpr int effort = 1;
#else
inline constexpr int effort = 6;
#endif

/// Runs a check once on each instruction set that this machine has.
void on_every_set(const std::function<void()>& check);

Scene scene_from(const std::string& text);

/// The same, for a scene that names files. They are given by name and contents.
Scene scene_from(const std::string& text, const std::map<std::string, std::string>& files);

struct Shot {
    int width = 96;
    int height = 64;
    int samples = 1;
    int depth = View().depth;
    DisplayMode mode = DisplayMode::trace;
    LightMode lights = LightMode::all;
};

View view_of(const Scene& scene, const Shot& shot = {});
Framebuffer picture_of(const Renderer& renderer, const View& view, const Shot& shot = {});
Framebuffer picture_of(const Scene& scene, const Shot& shot = {});
Framebuffer picture_of(const std::string& text, const Shot& shot = {});

/// Red, green and blue, from 0 to 255.
glm::ivec3 levels_of(Pixel pixel);

/// The red level of one pixel, and of the middle one.
int red_at(const Framebuffer& picture, int x, int y);
int middle_red(const Framebuffer& picture);

/// The percentage of pixels that are within two levels of the other picture's, or of one colour.
double agreement(const Framebuffer& a, const Framebuffer& b);
double coverage(const Framebuffer& picture, Pixel colour);

/// The least and the greatest red level in a picture.
std::pair<int, int> red_range(const Framebuffer& picture);

/// Checks that two scenes give the same picture, on every instruction set.
void check_alike(const Scene& scene, const Scene& expected, const Shot& shot = {}, double least = 99.8);
void check_alike(const std::string& text, const std::string& expected, const Shot& shot = {}, double least = 99.8);

/// Checks a scene against the reference renderer, on every instruction set.
void check_against_reference(const Scene& scene, const Shot& shot = {}, double least = 99.8);
void check_against_reference(const std::string& text, const Shot& shot = {}, double least = 99.8);

}  // namespace minirt::testing
