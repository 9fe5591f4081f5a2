#include "render/reference.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <set>

#include "minirt/scene/start_view.hpp"

namespace minirt::reference {
namespace {

constexpr double rounding = 1e-9;
constexpr double least_throughput = 0x1p-14;

dvec3 fraction(const Colour& colour) { return dvec3(colour) / 255.0; }

/// A light as one point sees it, before shadows.
struct LightSample {
    dvec3 direction;
    double distance;
    dvec3 intensity;
    std::size_t lamp = ~std::size_t{0};
};

LightSample sample_light(const Sun& sun, const dvec3& /*point*/) {
    return {-normalize(sun.direction), never, sun.brightness * fraction(sun.colour)};
}

LightSample sample_light(const PointLight& light, const dvec3& point) {
    const double d = distance(light.position, point);
    const double fade = light.falloff > 0 ? 1 / (1 + std::pow(d / light.falloff, 2)) : 1;
    return {(light.position - point) / d, d, fade * light.brightness * fraction(light.colour)};
}

LightSample sample_light(const SpotLight& spot, const dvec3& point) {
    LightSample sample = sample_light(PointLight{spot.position, spot.brightness, spot.colour, 0, spot.falloff}, point);
    const double half = glm::radians(spot.angle / 2);
    sample.intensity *=
        glm::smoothstep(std::cos(half), std::cos(0.9 * half), -dot(sample.direction, normalize(spot.direction)));
    return sample;
}

double fresnel(double incidence, double eta) {
    if (eta * std::sin(incidence) >= 1) return 1;
    const double i = std::max(incidence, 1e-6);
    const double t = std::asin(eta * std::sin(i));
    return (std::pow(std::sin(i - t) / std::sin(i + t), 2) + std::pow(std::tan(i - t) / std::tan(i + t), 2)) / 2;
}

/// The terms of the formula that `metallic` and `roughness` change.
struct Terms {
    double ambient;
    double diffuse;
    double specular;
    double shininess;
    double transmit;
    double polished;

    explicit Terms(const Material& m) : specular(m.specular), shininess(m.shininess) {
        const double alpha = m.blur > 0 ? m.blur / std::sqrt(8.0) : 1 / std::sqrt(2 * m.shininess + 1);
        const double roughness = m.roughness.value_or(std::sqrt(alpha));
        if (m.roughness) {
            shininess = std::clamp((std::pow(roughness, -4) - 1) / 2, 1.0, 1024.0);
            specular *= std::min(0.01 * std::pow(roughness, -4), 1.0);
        }
        const double metal = (1 - m.reflect) * m.metallic;
        const double matte = (1 - m.metallic) * (1 - m.reflect - m.transmit);
        polished = metal * 0.75 * (1 - roughness * roughness);
        ambient = matte + metal - polished;
        diffuse = matte * m.diffuse + metal - polished;
        specular *= 1 - m.metallic;
        transmit = (1 - m.metallic) * m.transmit;
    }
};

/// The glass objects that a ray is inside. The last fills the space.
using Solids = std::set<std::size_t>;

struct Path {
    dvec3 origin;
    dvec3 direction;
    dvec3 throughput;
    int bounces_left;
    Solids inside;
};

class Tracer {
  public:
    Tracer(const Scene& scene, bool has_shadows) : scene_(scene), has_shadows_(has_shadows) {
        Drawn drawn = drawn_in(scene);
        surfaces_ = std::move(drawn.surfaces);
        lights_ = std::move(drawn.lights);
        for (const std::optional<Object>& slot : scene.objects) {
            const Object object = slot.value_or(Object{});
            colours_.push_back(fraction(object.colour));
            materials_.push_back(scene.resolved_material(object.material));
        }
        for (const Surface& surface : surfaces_) {
            if (materials_[surface.object].lamp > 0) lamps_.push_back(surface);
        }
    }

    /// Walks from the point out of the scene, and counts the crossings.
    Solids solids_around(dvec3 point) const {
        const dvec3 direction = normalize(dvec3(0.31, 0.83, -0.47));
        Solids inside;
        for (std::vector<SurfaceHit> hits; !(hits = nearest_hits(point, direction)).empty();) {
            inside = after_crossing(hits, inside);
            point += direction * (hits[0].distance * (1 + 4 * rounding) + rounding * length(point));
        }
        return inside;
    }

    dvec3 radiance(Path path) const {
        const dvec3 weight = path.throughput;
        if (path.bounces_left < 0 || std::max({weight.r, weight.g, weight.b}) < least_throughput) return {};
        const std::vector<SurfaceHit> hits = nearest_hits(path.origin, path.direction);
        if (hits.empty()) return weight * sky(path.direction);
        const double clear = scene_.sky && scene_.sky->fog > 0 ? std::exp(-hits[0].distance / scene_.sky->fog) : 1;
        path.throughput *= clear;
        return weight * (1 - clear) * sky(path.direction) + scatter(path, hits);
    }

  private:
    dvec3 sky(const dvec3& direction) const {
        if (!scene_.sky) return {};
        return std::pow(scene_.sky->brightness, 1 / 2.2) *
               mix(fraction(scene_.sky->horizon), fraction(scene_.sky->zenith), std::max(direction.y, 0.0));
    }

    /// More than one where surfaces coincide.
    std::vector<SurfaceHit> nearest_hits(const dvec3& origin, const dvec3& direction) const {
        std::vector<SurfaceHit> hits = all_hits(surfaces_, origin, direction);
        const double t_max = hits.empty() ? 0 : hits[0].distance * (1 + rounding);
        std::erase_if(hits, [&](const Hit& hit) { return hit.distance > t_max; });
        return hits;
    }

    bool is_solid_glass(const Surface& surface) const {
        return !surface.thin && materials_[surface.object].transmit > 0;
    }
    double ior_of(const Solids& inside) const { return inside.empty() ? 1 : materials_[*inside.rbegin()].ior; }
    dvec3 tint_of(std::size_t object) const { return Terms(materials_[object]).transmit * colours_[object]; }

    Solids after_crossing(const std::vector<SurfaceHit>& hits, const Solids& before) const {
        Solids after = before;
        for (const SurfaceHit& hit : hits) {
            if (before.contains(hit.surface->object)) {
                after.erase(hit.surface->object);
            } else if (is_solid_glass(*hit.surface)) {
                after.insert(hit.surface->object);
            }
        }
        return after;
    }

    bool is_same_glass(const Solids& a, const Solids& b) const {
        return !a.empty() && !b.empty() && ior_of(a) == ior_of(b) && tint_of(*a.rbegin()) == tint_of(*b.rbegin());
    }

    std::vector<LightSample> lights_at(const dvec3& point) const {
        std::vector<LightSample> samples;
        for (const Light& light : lights_)
            samples.push_back(std::visit([&](const auto& kind) { return sample_light(kind, point); }, light));
        for (const Surface& lamp : lamps_) {
            const Material& m = materials_[lamp.object];
            const PointLight light{lamp.centre, m.lamp, colours_[lamp.object] * 255.0, 0, m.falloff};
            samples.push_back(sample_light(light, point));
            samples.back().lamp = lamp.object;
        }
        return samples;
    }

    dvec3 transmittance(const LightSample& light, const dvec3& point) const {
        dvec3 product(1);
        if (!has_shadows_) return product;
        std::set<std::size_t> crossed;
        for (const SurfaceHit& hit : all_hits(surfaces_, point, light.direction)) {
            if (hit.distance >= light.distance * (1 - rounding) || hit.surface->object == light.lamp) break;
            if (crossed.insert(hit.surface->object).second) product *= tint_of(hit.surface->object);
        }
        return product;
    }

    dvec3 ambient() const {
        return scene_.ambient ? scene_.ambient->ratio * fraction(scene_.ambient->colour) : dvec3(0);
    }

    /// The fraction of each colour of light that shadows leave.
    dvec3 unshadowed_fraction(const dvec3& point, const dvec3& n) const {
        dvec3 all = ambient() + 1e-12;
        dvec3 arriving = all;
        for (const LightSample& light : lights_at(point)) {
            const dvec3 given = light.intensity * std::max(dot(n, light.direction), 0.0);
            all += given;
            arriving += given * transmittance(light, point);
        }
        return arriving / all;
    }

    /// The weight of metal's mirror, from the cosine of the line of sight.
    dvec3 metal_of(std::size_t object, double cosine) const {
        return Terms(materials_[object]).polished * mix(colours_[object], dvec3(1), std::pow(1 - cosine, 5));
    }

    /// All of the formula but reflection and refraction.
    dvec3 direct_light(std::size_t object, const dvec3& point, const dvec3& n, const dvec3& mirrored) const {
        const Material& m = materials_[object];
        const Terms terms(m);
        const dvec3 metal = metal_of(object, dot(n, mirrored));
        dvec3 lit = terms.ambient * ambient();
        dvec3 shine(0);
        for (const LightSample& light : lights_at(point)) {
            const double nl = dot(n, light.direction);
            const double rl = dot(mirrored, light.direction);
            if (nl <= 0 || (terms.ambient == 0 && m.specular == 0)) continue;
            const dvec3 arriving = light.intensity * transmittance(light, point);
            const double highlight = std::pow(std::max(0.0, rl), terms.shininess);
            lit += arriving * terms.diffuse * nl;
            shine +=
                arriving * (terms.specular * highlight + metal * (nl * std::pow((1 + rl) / 2, 2) + 1.5 * highlight));
        }
        return (lit + (m.lamp > 0 ? std::max(m.emit, 1.0) : m.emit)) * colours_[object] + shine;
    }

    dvec3 scatter(const Path& path, const std::vector<SurfaceHit>& hits) const {
        const auto& [origin, d, throughput, bounces_left, inside] = path;
        const Solids beyond = after_crossing(hits, inside);
        const bool stays_in_same_glass = is_same_glass(inside, beyond);
        const auto rank = [&](const SurfaceHit& hit) {
            return std::pair(!is_solid_glass(*hit.surface) || !stays_in_same_glass, hit.surface->object);
        };
        const SurfaceHit hit = std::ranges::max(hits, {}, rank);
        const dvec3 p = origin + hit.distance * d;
        const dvec3 n = faceforward(hit.normal, d, hit.normal);
        const dvec3 offset = n * (rounding * (hit.distance + length(p)));
        if (const bool is_there = rank(hit).first; !is_there)
            return radiance({p - offset, d, throughput, bounces_left, beyond});

        const std::size_t object = hit.surface->object;
        const Material& m = materials_[object];
        if (m.catches_shadows) return throughput * sky(d) * unshadowed_fraction(p + offset, n);
        const dvec3 direct = throughput * direct_light(object, p + offset, n, reflect(d, n));
        if (bounces_left == 0 && !inside.empty()) return direct + throughput * tint_of(object) * sky(d);
        const double eta = ior_of(inside) / (hit.surface->thin ? m.ior : ior_of(beyond));
        const double f = fresnel(std::acos(std::min(-dot(d, n), 1.0)), eta);
        const dvec3 mirror = m.reflect + Terms(m).transmit * f + metal_of(object, -dot(d, n));
        return direct + radiance({p + offset, reflect(d, n), throughput * mirror, bounces_left - 1, inside}) +
               radiance({p - offset, hit.surface->thin ? d : refract(d, n, eta), throughput * (1 - f) * tint_of(object),
                         bounces_left - 1, beyond});
    }

    const Scene& scene_;
    bool has_shadows_;
    std::vector<Surface> surfaces_;
    std::vector<Surface> lamps_;
    std::vector<Light> lights_;
    std::vector<dvec3> colours_;  ///< By object, as are the materials.
    std::vector<Material> materials_;
};

}  // namespace

Framebuffer draw(const Scene& scene, int width, int height, int depth, bool has_shadows) {
    const Tracer tracer(scene, has_shadows);
    const Camera camera = start_camera(scene);
    const std::array<dvec3, 3> basis = basis_of(camera.direction, camera.roll);
    const double step = 2 * std::tan(glm::radians(camera.fov) / 2) / width;
    Framebuffer picture(width, height);
    const Solids around_camera = tracer.solids_around(camera.position);
    tbb::parallel_for(0, height, [&](int y) {
        const auto& [right, up, forward] = basis;
        for (int x = 0; x < width; ++x) {
            const double across = (x - (width - 1) / 2.0) * (camera.left_handed ? -step : step);
            const dvec3 direction = normalize(forward + across * right + ((height - 1) / 2.0 - y) * step * up);
            const glm::uvec3 level(
                round(255.0 * min(tracer.radiance({camera.position, direction, dvec3(1), depth, around_camera}), 1.0)));
            picture.row(y)[x] = level.r << 16 | level.g << 8 | level.b;
        }
    });
    return picture;
}

}  // namespace minirt::reference
