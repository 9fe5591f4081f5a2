#pragma once

#include <fmt/format.h>

#include <glm/common.hpp>
#include <random>
#include <string>
#include <vector>

#include "minirt/scene/vectors.hpp"

namespace minirt::testing {

/// The lines of shapes. In these patterns, P stands for a point, N for a point near the last, D for a direction, S for
/// a size, C for a colour, A for an angle and F for a fraction.
inline const std::vector<std::string> analytic_shapes{
    "sp P S C",       "cy P D S S C", "cy P D S S C caps=no", "sq P D S C spin=A",     "tr P N N C spin=A",
    "cone P D S S C", "di P D S C",   "cu P D S C spin=A",    "rect P D S S C spin=A", "box P D S S S C spin=A"};

/// Writes seeded scenes that lie within 5 units of the origin, until they are scaled and shifted.
class RandomScene {
  public:
    explicit RandomScene(int seed, double scale = 1, double shift = 0) : random_(seed), scale_(scale), shift_(shift) {}

    double between(double low, double high) { return low + (high - low) * (static_cast<double>(random_()) * 0x1p-32); }

    dvec3 vector() { return dvec3{between(-1, 1), between(-1, 1), between(-1, 1)}; }

    template <class T>
    const T& one_of(const std::vector<T>& choices) {
        return choices[random_() % choices.size()];
    }

    std::string line(const std::string& pattern, double size = 3) {
        std::string text;
        for (const char letter : pattern) text += expanded(letter, size);
        return text + "\n";
    }

    /// A camera outside the objects, ambient light and a floor.
    std::string stage(double fov = 60) {
        const dvec3 eye = 12.0 * normalize(vector() * dvec3(1, 0.3, 1) + dvec3(0, 0.3, 0));
        return fmt::format("C {} {} {}\nA 0.2 255,255,255\npl {} 0,1,0 200,200,200\n", placed(eye), triple(-eye), fov,
                           placed({0, -4, 0}));
    }

    std::string lines(int count, const std::vector<std::string>& patterns, double size = 3,
                      const std::vector<std::string>& attributes = {""}) {
        std::string text;
        for (int i = 0; i < count; ++i) {
            const std::string& pattern = one_of(patterns);
            text += line(pattern + " " + one_of(attributes), size);
        }
        return text;
    }

    /// A stage, two lights and some shapes.
    std::string scene(int count, const std::vector<std::string>& patterns = analytic_shapes, double size = 3,
                      const std::vector<std::string>& attributes = {""}, double fov = 60) {
        std::string text = stage(fov);
        text += line("L P 0.5 C") + "L " + placed({9, 14, 6}) + " 0.6\n";
        return text + lines(count, patterns, size, attributes);
    }

  private:
    static std::string triple(const dvec3& v) { return fmt::format("{},{},{}", v.x, v.y, v.z); }
    std::string placed(const dvec3& point) const { return triple(point * scale_ + shift_); }

    std::string expanded(char letter, double size) {
        switch (letter) {
            case 'P':
                return placed(last_ = 4.0 * vector());
            case 'N':
                return placed(last_ + size * vector());
            case 'D':
                return triple(vector());
            case 'S':
                return fmt::format("{}", between(0.3, 1) * size * scale_);
            case 'C':
                return triple(round(160.0 + 95.0 * vector()));
            case 'A':
                return fmt::format("{:.1f}", between(10, 170));
            case 'F':
                return fmt::format("{:.2f}", between(0.1, 0.9));
            default:
                return {letter};
        }
    }

    std::mt19937 random_;
    double scale_;
    double shift_;
    dvec3 last_{};
};

}  // namespace minirt::testing
