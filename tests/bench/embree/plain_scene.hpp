#pragma once

#include <algorithm>
#include <fstream>
#include <glm/glm.hpp>
#include <sstream>
#include <string>
#include <vector>

using glm::vec3;
using glm::vec4;

struct Plane {
    vec3 point, normal;
};

struct Scene {
    vec3 ambient{}, eye{}, aim{}, light{}, light_colour{};
    float fov = 70;
    std::vector<vec4> spheres, cylinder_ends;
    std::vector<Plane> planes;
    std::vector<vec3> corners;
    std::vector<vec4> colours[4];  // RGB and reflect, by geometry: spheres, cylinders, planes, triangles
    bool mirrors = false;
};

/// Reads only what the benchmark's scenes hold: A, C, one L, sp, pl, cy, tr and reflect=.
inline Scene read_scene(const char* path) {
    Scene scene;
    std::ifstream file(path);
    for (std::string line, id; std::getline(file, line);) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream in(line);
        if (!(in >> id)) continue;
        auto number = [&](float x = 0) {
            in >> x;
            return x;
        };
        auto triple = [&](float x = 0) { return vec3{number(x), number(x), number(x)}; };
        auto paint = [&] {
            const vec3 colour = triple();
            const size_t at = line.find("reflect=");
            scene.mirrors |= at != std::string::npos;
            return vec4(colour, at == std::string::npos ? 0 : std::stof(line.substr(at + 8)));
        };
        if (id == "A") {
            const float ratio = number();
            scene.ambient = triple() * ratio / 255.f;
        } else if (id == "C") {
            scene.eye = triple(), scene.aim = normalize(triple()), scene.fov = number();
        } else if (id == "L") {
            scene.light = triple();
            const float ratio = number();
            scene.light_colour = triple(255) * ratio / 255.f;
        } else if (id == "sp") {
            const vec3 centre = triple();
            scene.spheres.emplace_back(centre, number() / 2);
            scene.colours[0].push_back(paint());
        } else if (id == "cy") {
            const vec3 centre = triple(), axis = normalize(triple());
            const float radius = number() / 2, half = number() / 2;
            scene.cylinder_ends.emplace_back(centre - axis * half, radius);
            scene.cylinder_ends.emplace_back(centre + axis * half, radius);
            scene.colours[1].push_back(paint());
        } else if (id == "pl") {
            scene.planes.push_back({triple(), normalize(triple())});
            scene.colours[2].push_back(paint());
        } else if (id == "tr") {
            for (int i = 0; i < 3; ++i) scene.corners.push_back(triple());
            scene.colours[3].push_back(paint());
        }
    }
    return scene;
}
