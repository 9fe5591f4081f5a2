#pragma once

#include "render/random_scene.hpp"

namespace minirt::testing {

/// Writes seeded trees of groups and copies, each within a few units of its own origin.
class RandomGroups {
  public:
    explicit RandomGroups(int seed) : random(seed) {}

    /// A group whose line ends with `ending`. With `cuts`, it and those within it have cutters.
    std::string group(int depth, bool cuts, const std::string& ending = "", bool is_cutter = false) {
        const std::string name = fmt::format("g{}", count_++);
        const std::string in = " in=" + name;
        std::string text = fmt::format("group {} {} {}\n", name, pose(ending.empty() ? 2.5 : 0.7), ending);
        for (int n = 0; n < 2; ++n) text += shape(is_cutter || (cuts && n == 0) ? solids : analytic_shapes, in);
        if (depth > 1) text += group(depth - 1, cuts && random.between(0, 1) < 0.6, in, is_cutter);
        for (int n = 0; n < 2 && cuts; ++n) {
            const std::string role = in + (random.between(0, 1) < 0.75 ? " role=cut" : " role=clip");
            const double choice = random.between(0, 1);
            text += choice < 0.25 && depth > 1 ? group(depth - 1, choice < 0.12, role, true)
                                               : shape(choice > 0.8 ? planes : solids, role);
        }
        if (random.between(0, 1) < 0.5)
            text += fmt::format("copy {} {} {}\n", name, pose(ending.empty() ? 3 : 1.5), ending);
        return text;
    }

    std::string pose(double spread) {
        const dvec3 scale = 1.0 + 0.45 * random.vector();
        const std::vector<std::string> scales{"1", fmt::format("{}", scale.x), triple(scale)};
        const std::string place = triple(spread * random.vector());
        const std::string turn = random.line(random.between(0, 1) < 0.8 ? "D spin=A" : "0,1,0");
        return fmt::format("{} {} scale={}", place, turn.substr(0, turn.size() - 1), random.one_of(scales));
    }

    std::string shape(const std::vector<std::string>& patterns, const std::string& ending) {
        std::string pattern = random.one_of(patterns);
        pattern += " " + random.one_of(materials);
        if (pattern.starts_with("tr")) pattern.replace(pattern.find("N N"), 3, "D D");
        pattern.replace(pattern.find('P'), 1, triple(0.8 * random.vector()));
        return random.line(pattern + ending, 3);
    }

    RandomScene random;
    std::vector<std::string> materials{""};
    const std::vector<std::string> solids{"sp P S C",
                                          "cy P D S S C",
                                          "cone P D S S C",
                                          "box P D S S S C spin=A",
                                          "torus P D 2 0.7 C",
                                          "box P D S S S C round=0.3",
                                          "cy P D S S C round=0.2",
                                          "cone P D S S C top=1"};
    const std::vector<std::string> planes{"pl P D C"};

  private:
    static std::string triple(const dvec3& v) { return fmt::format("{:.3f},{:.3f},{:.3f}", v.x, v.y, v.z); }

    int count_ = 0;
};

}  // namespace minirt::testing
