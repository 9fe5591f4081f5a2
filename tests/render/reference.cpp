#include "render/reference.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "minirt/scene/start_view.hpp"

namespace minirt::reference {
namespace {

constexpr double rounding = 1e-9;

dvec3 fraction(const Colour& colour) { return dvec3(colour) / 255.0; }

/// A light as one point sees it, before shadows.
struct Beam {
    dvec3 towards;
    double distance;
    dvec3 strength;
    std::size_t lamp = ~std::size_t{0};
};

Beam beam_of(const Sun& sun, const dvec3& /*point*/) {
    return {-normalize(sun.direction), never, sun.brightness * fraction(sun.colour)};
}

Beam beam_of(const PointLight& light, const dvec3& point) {
    const double d = distance(light.position, point);
    const double fade = light.falloff > 0 ? 1 / (1 + std::pow(d / light.falloff, 2)) : 1;
    return {(light.position - point) / d, d, fade * light.brightness * fraction(light.colour)};
}

Beam beam_of(const SpotLight& spot, const dvec3& point) {
    Beam beam = beam_of(PointLight{spot.position, spot.brightness, spot.colour, 0, spot.falloff}, point);
    const double half = glm::radians(spot.angle / 2);
    beam.strength *=
        glm::smoothstep(std::cos(half), std::cos(0.9 * half), -dot(beam.towards, normalize(spot.direction)));
    return beam;
}

double fresnel(double incidence, double ratio) {
    if (ratio * std::sin(incidence) >= 1) return 1;
    const double i = std::max(incidence, 1e-6);
    const double t = std::asin(ratio * std::sin(i));
    return (std::pow(std::sin(i - t) / std::sin(i + t), 2) + std::pow(std::tan(i - t) / std::tan(i + t), 2)) / 2;
}

class Tracer {
  public:
    explicit Tracer(const Scene& scene) : scene_(scene), surfaces_(surfaces_of(scene)) {
        for (const std::optional<Object>& slot : scene.objects) {
            const Object object = slot.value_or(Object{});
            looks_.push_back({fraction(object.colour), scene.resolved_material(object.material)});
        }
        for (const Surface& surface : surfaces_) {
            if (looks_[surface.object].material.lamp > 0) lamps_.push_back(surface);
        }
    }

    dvec3 radiance(const dvec3& origin, const dvec3& direction, int bounces, const dvec3& weight) const {
        if (bounces < 0 || std::max({weight.r, weight.g, weight.b}) < 1.0 / 1024) return {};
        Hit nearest;
        const Surface* seen = nullptr;
        for_each_hit(origin, direction, [&](const Surface& surface, const Hit& hit) {
            if (hit.distance <= nearest.distance * (1 + rounding)) nearest = hit, seen = &surface;
        });
        const Sky sky = scene_.sky.value_or(Sky{.horizon = {}, .zenith = {}});
        if (seen == nullptr)
            return weight * mix(fraction(sky.horizon), fraction(sky.zenith), std::max(direction.y, 0.0));
        const double clear = sky.fog > 0 ? std::exp(-nearest.distance / sky.fog) : 1;
        return weight * (1 - clear) * fraction(sky.horizon) +
               shade(*seen, nearest, origin + nearest.distance * direction, direction, bounces, weight * clear);
    }

  private:
    struct Look {
        dvec3 colour;
        Material material;
    };

    template <class Use>
    void for_each_hit(const dvec3& o, const dvec3& d, const Use& use) const {
        for (const Surface& s : surfaces_) {
            const double x = s.middle.x - o.x, y = s.middle.y - o.y, z = s.middle.z - o.z;
            const double along = x * d.x + y * d.y + z * d.z;
            if (x * x + y * y + z * z - along * along > 1.01 * s.reach * s.reach) continue;
            if (const Hit hit = s.hit(o, d); hit.distance < never) use(s, hit);
        }
    }

    std::vector<Beam> beams_at(const dvec3& point) const {
        std::vector<Beam> beams;
        for (const std::optional<Light>& light : scene_.lights) {
            if (light) beams.push_back(std::visit([&](const auto& kind) { return beam_of(kind, point); }, *light));
        }
        for (const Surface& lamp : lamps_) {
            const Look& look = looks_[lamp.object];
            beams.push_back(beam_of(PointLight{lamp.middle, look.material.lamp, look.colour * 255.0}, point));
            beams.back().lamp = lamp.object;
        }
        return beams;
    }

    dvec3 arriving(const Beam& beam, const dvec3& point) const {
        dvec3 strength = beam.strength;
        for_each_hit(point, beam.towards, [&](const Surface& surface, const Hit& hit) {
            const Look& look = looks_[surface.object];
            if (hit.distance < beam.distance * (1 - rounding) && surface.object != beam.lamp)
                strength *= look.material.transmit * look.colour;
        });
        return strength;
    }

    dvec3 shade(const Surface& surface, const Hit& hit, const dvec3& p, const dvec3& d, int bounces,
                const dvec3& weight) const {
        const auto& [c, m] = looks_[surface.object];
        const bool outside = dot(hit.normal, d) < 0;
        const dvec3 n = outside ? hit.normal : -hit.normal;
        const dvec3 lift = n * (rounding * (hit.distance + length(p)));
        const dvec3 r = reflect(d, n);
        dvec3 lit = scene_.ambient ? scene_.ambient->ratio * fraction(scene_.ambient->colour) : dvec3(0);
        dvec3 shine(0);
        for (const Beam& beam : beams_at(p + lift)) {
            if (dot(n, beam.towards) <= 0) continue;
            const dvec3 strength = arriving(beam, p + lift);
            lit += strength * m.diffuse * dot(n, beam.towards);
            shine += strength * m.specular * std::pow(std::max(0.0, dot(r, beam.towards)), m.shininess);
        }
        const double glow = m.lamp > 0 ? std::max(m.emit, 1.0) : m.emit;
        const double ratio = outside || surface.thin ? 1 / m.ior : m.ior;
        const double f = fresnel(std::acos(std::min(-dot(d, n), 1.0)), ratio);
        return weight * ((1 - m.reflect - m.transmit) * c * lit + shine + glow * c) +
               radiance(p + lift, r, bounces - 1, weight * (m.reflect + m.transmit * f)) +
               radiance(p - lift, surface.thin ? d : refract(d, n, ratio), bounces - 1,
                        weight * m.transmit * (1 - f) * c);
    }

    const Scene& scene_;
    std::vector<Surface> surfaces_;
    std::vector<Surface> lamps_;
    std::vector<Look> looks_;
};

}  // namespace

Framebuffer draw(const Scene& scene, int width, int height, int depth) {
    const Tracer tracer(scene);
    const Camera camera = start_camera(scene);
    const auto [right, up, forward] = edges_of(camera.direction, camera.roll);
    const double step = 2 * std::tan(glm::radians(camera.fov) / 2) / width;
    Framebuffer picture(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double across = (x - (width - 1) / 2.0) * (camera.left_handed ? -step : step);
            const dvec3 direction = normalize(forward + across * right + ((height - 1) / 2.0 - y) * step * up);
            const glm::uvec3 level(
                round(255.0 * min(tracer.radiance(camera.position, direction, depth, dvec3(1)), 1.0)));
            picture.row(y)[x] = level.r << 16 | level.g << 8 | level.b;
        }
    }
    return picture;
}

}  // namespace minirt::reference
