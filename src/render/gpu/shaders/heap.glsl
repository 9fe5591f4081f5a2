#ifndef MINIRT_RENDER_GPU_SHADERS_HEAP_GLSL
#define MINIRT_RENDER_GPU_SHADERS_HEAP_GLSL

// The frame, the heap's arrays, and the look-ups that the shared kernels leave to each device.

#include "render/gpu/wave_records.hpp"
#include "render/kernel/material/albedo_tables.hpp"
#include "render/kernel/material/texels.hpp"

layout(scalar, binding = binding_frame) uniform Frame_ { FrameData frame; };

#define HEAP_ARRAY(packing, Type, name) \
    layout(packing, binding = binding_heap) readonly buffer name##_ { Type name[]; }

HEAP_ARRAY(scalar, uint, words);
HEAP_ARRAY(scalar, float, floats);
HEAP_ARRAY(scalar, DeviceAggregate, aggregates);
HEAP_ARRAY(scalar, DeviceInstance, instances);
HEAP_ARRAY(scalar, DeviceSphere, spheres);
HEAP_ARRAY(scalar, DeviceShape, shapes);
HEAP_ARRAY(scalar, DeviceLevel, levels);
HEAP_ARRAY(scalar, DeviceLight, lights);
HEAP_ARRAY(scalar, MaterialData, materials);
HEAP_ARRAY(scalar, FileMaterialData, file_materials);

// These are aligned for loads of four words.
HEAP_ARRAY(std430, DeviceSlot, slots);
HEAP_ARRAY(std430, DeviceTriangle, triangles);
HEAP_ARRAY(std430, DeviceLightSlot, light_slots);
HEAP_ARRAY(std430, EmitterData, emitters);

#define material_at(index) materials[frame.world.materials + (index)]
#define file_material_at(index) file_materials[frame.world.file_materials + (index)-frame.world.first_file_material]
#define light_at(index) lights[frame.lights + (index)]

int level_count(Texture image) { return int(levels[image].level_count); }
uint level_width(Texture image, int level) { return levels[image + level].width; }
uint level_height(Texture image, int level) { return levels[image + level].height; }
bool has_transparency(Texture image) { return levels[image].has_transparency; }
bool has_grey16(Texture image) { return levels[image].grey16 != 0U; }
bool has_floats(Texture image) { return levels[image].floats != 0U; }
uint argb_at(Texture image, int level, uint index) { return words[levels[image + level].texels + index]; }

float grey16_at(Texture image, int level, uint index) {
    const vec2 pair = unpackUnorm2x16(words[levels[image + level].grey16 + index / 2U]);
    return index % 2U == 0U ? pair.x : pair.y;
}

vec3 floats_at(Texture image, uint index) {
    const uint red = levels[image].floats + 3U * index;
    return vec3(floats[red], floats[red + 1U], floats[red + 2U]);
}

float table_at(Table table, uint index) { return floats[table + index]; }
uint reflection_albedo_at(uint index) { return words[frame.path.reflection_albedos + index]; }
float glass_albedo_at(uint index) { return floats[frame.path.glass_albedos + index]; }

#endif
