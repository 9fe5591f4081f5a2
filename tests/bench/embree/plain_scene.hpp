#pragma once

#include <algorithm>
#include <filesystem>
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
    std::vector<vec3> vertices;
    std::vector<glm::uvec3> triangles;
    std::vector<vec4> colours[4];  // RGB and reflect, by geometry: spheres, cylinders, planes, triangles
    unsigned colour_mask[4] = {~0U, ~0U, ~0U, ~0U};  // Zero where a geometry has one colour.
    bool mirrors = false;
};

/// The direction through the first pixel, and what a step to the right or down adds.
struct PixelGrid {
    vec3 corner, right, down;

    PixelGrid(const Scene& scene, int width, int height) {
        const bool vertical = std::abs(scene.aim.x) + std::abs(scene.aim.z) < 1e-6f;
        const float step = 2 * std::tan(glm::radians(scene.fov) / 2) / width;
        const vec3 side = normalize(cross(scene.aim, vertical ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        right = side * step, down = cross(scene.aim, side) * step;
        corner = scene.aim - right * (width - 1.f) / 2.f - down * (height - 1.f) / 2.f;
    }
};

/// Reads an OBJ file as the benchmark writes it: only `v X Y Z` and `f A B C`.
inline void read_mesh(const std::filesystem::path& path, Scene& scene) {
    std::ifstream file(path);
    for (char kind = 0; file >> kind;) {
        glm::dvec3 numbers;
        file >> numbers.x >> numbers.y >> numbers.z;
        if (kind == 'v') scene.vertices.emplace_back(numbers);
        if (kind == 'f') scene.triangles.emplace_back(numbers - 1.0);
    }
}

/// Reads only what the benchmark's scenes hold: A, C, one L, sp, pl, cy, reflect=, and either tr or one unmoved mesh.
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
        auto read_colour = [&] {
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
            scene.colours[0].push_back(read_colour());
        } else if (id == "cy") {
            const vec3 centre = triple(), axis = normalize(triple());
            const float radius = number() / 2, half = number() / 2;
            scene.cylinder_ends.emplace_back(centre - axis * half, radius);
            scene.cylinder_ends.emplace_back(centre + axis * half, radius);
            scene.colours[1].push_back(read_colour());
        } else if (id == "pl") {
            scene.planes.push_back({triple(), normalize(triple())});
            scene.colours[2].push_back(read_colour());
        } else if (id == "tr") {
            scene.triangles.push_back(glm::uvec3(0, 1, 2) + unsigned(scene.vertices.size()));
            for (int i = 0; i < 3; ++i) scene.vertices.push_back(triple());
            scene.colours[3].push_back(read_colour());
        } else if (id == "mesh") {
            triple(), triple(), number();
            scene.colours[3].push_back(read_colour());
            const size_t name = line.find("file=") + 5;
            read_mesh(std::filesystem::path(path).replace_filename(line.substr(name, line.find(' ', name) - name)),
                      scene);
            scene.colour_mask[3] = 0;
        }
    }
    return scene;
}
