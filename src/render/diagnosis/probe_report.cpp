#include <fmt/format.h>
#include <fmt/ranges.h>

#include <glm/common.hpp>

#include "minirt/render/probe.hpp"
#include "render/diagnosis/levels.hpp"

namespace minirt {
namespace {

/// Six digits, as float32 allows, and none for what is only the rounding of the other parts.
std::string triple(const dvec3& v) {
    const double least = 1e-6 * std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    const auto part = [&](double value) { return std::abs(value) <= least ? 0 : value; };
    return fmt::format("{:.6g},{:.6g},{:.6g}", part(v.x), part(v.y), part(v.z));
}

std::string colour_text(const dvec3& levels) {
    return fmt::format("{:.1f},{:.1f},{:.1f}", levels.r, levels.g, levels.b);
}

class TextReport {
  public:
    TextReport(const Probe& probe, const ElementNamer& name_of) : probe_(probe), name_of_(name_of) {
        add(0, "pixel", fmt::format("{},{}", probe.pixel.x, probe.pixel.y));
        add_ray(0, "ray", 0);
        add(0, "colour", triple(channels_of(probe.colour)));
    }

    const std::string& text() const { return text_; }

  private:
    void add(int depth, std::string_view label, const std::string& value) {
        text_ += fmt::format("{:{}}{:<11}{}\n", "", 2 * depth, label, value);
    }

    std::string name(Id id) const { return to_text(name_of_(id)); }

    std::string outcome_of(const ProbedLight& light) const {
        if (light.cosine <= 0) return "behind the surface";
        return light.blocked_by ? "blocked by the " + name(*light.blocked_by) : "adds " + colour_text(light.adds);
    }

    void add_ray(int depth, std::string_view label, std::size_t index) {
        const ProbedRay& ray = probe_.rays[index];
        add(depth, label, fmt::format("from {} along {}", triple(ray.origin), triple(ray.direction)));
        if (depth++ > 0)
            add(depth, "weight", fmt::format("{:.4f},{:.4f},{:.4f}", ray.weight.r, ray.weight.g, ray.weight.b));
        if (!ray.hit) return add(depth, "hits", "nothing, and sees " + colour_text(ray.sky));
        const ProbedHit& hit = *ray.hit;
        add(depth, "hits", name(hit.object));
        add(depth, "distance", fmt::format("{:.6g}", hit.distance));
        add(depth, "point", triple(hit.point));
        add(depth, "normal", triple(hit.normal));
        add(depth, "ambient", colour_text(hit.ambient));
        for (const ProbedLight& light : hit.lights)
            add(depth, "light",
                fmt::format("{}: cosine {:.5f}, {}", name(light.light), light.cosine, outcome_of(light)));
        if (hit.reflected) add_ray(depth, "reflected", *hit.reflected);
        if (hit.refracted) add_ray(depth, "refracted", *hit.refracted);
    }

    const Probe& probe_;
    const ElementNamer& name_of_;
    std::string text_;
};

std::string json_of(const dvec3& v) { return fmt::format("[{:.9g}, {:.9g}, {:.9g}]", v.x, v.y, v.z); }

std::string json_line(std::optional<Id> id, const ElementNamer& name_of) {
    return id ? std::to_string(name_of(*id).line) : "null";
}

std::string json_ray(const Probe& probe, std::optional<std::size_t> index, const ElementNamer& name_of) {
    if (!index) return "null";
    const ProbedRay& ray = probe.rays[*index];
    std::string hit = "null";
    if (ray.hit) {
        std::vector<std::string> lights;
        for (const ProbedLight& light : ray.hit->lights) {
            lights.push_back(fmt::format(R"({{"line": {}, "cosine": {:.9g}, "blocked_by": {}, "adds": {}}})",
                                         json_line(light.light, name_of), light.cosine,
                                         json_line(light.blocked_by, name_of), json_of(light.adds)));
        }
        hit = fmt::format(R"({{"line": {}, "distance": {:.9g}, "point": {}, "normal": {}, "ambient": {}, )"
                          R"("lights": [{}], "reflected": {}, "refracted": {}}})",
                          json_line(ray.hit->object, name_of), ray.hit->distance, json_of(ray.hit->point),
                          json_of(ray.hit->normal), json_of(ray.hit->ambient), fmt::join(lights, ", "),
                          json_ray(probe, ray.hit->reflected, name_of), json_ray(probe, ray.hit->refracted, name_of));
    }
    return fmt::format(R"({{"origin": {}, "direction": {}, "hit": {}}})", json_of(ray.origin), json_of(ray.direction),
                       hit);
}

}  // namespace

std::string to_text(const ElementName& name) {
    return name.line == 0 ? name.noun : fmt::format("{} on line {}", name.noun, name.line);
}

std::string to_text(const Probe& probe, const ElementNamer& name_of) { return TextReport(probe, name_of).text(); }

std::string to_json(const Probe& probe, const ElementNamer& name_of) {
    return fmt::format("{{\"colour\": {}, \"ray\": {}}}\n", json_of(channels_of(probe.colour)),
                       json_ray(probe, 0, name_of));
}

}  // namespace minirt
