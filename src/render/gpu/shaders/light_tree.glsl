#ifndef MINIRT_RENDER_GPU_SHADERS_LIGHT_TREE_GLSL
#define MINIRT_RENDER_GPU_SHADERS_LIGHT_TREE_GLSL

// Choosing among many emitters, as in kernel/accel/light_tree.hpp. Points are in the space of the world's tree.

#include "render/gpu/shaders/heap.glsl"
#include "render/kernel/light/emitter.hpp"

const uint light_leaf_bit = 0x80000000U;

#define emitter_at(index) emitters[frame.path.emitters + (index)]

Emitters emitter_seen_from(uint index, vec3 point) {
    const EmitterData emitter = emitter_at(index);
    return Emitters(emitter.position - point, emitter.kind, emitter.first, emitter.second, emitter.half_size);
}

float importance_of(uint slot, vec3 point, vec3 normal) {
    const DeviceLightSlot child = light_slots[frame.path.light_slots + slot];
    return child.power > 0.0F ? emitter_importance(child.centre - point, child.half_size, child.power, normal) : 0.0F;
}

float total_importance(uint node, vec3 point, vec3 normal) {
    float total = 0.0F;
    for (uint n = 0U; n < frame.world.tree_width; ++n) total += importance_of(node + n, point, normal);
    return total;
}

/// The probability is zero if no emitter is in sight.
uint choose_emitter(vec3 point, vec3 normal, float random, out float probability) {
    probability = 1.0F;
    uint node = frame.path.emitter_count > 1U ? frame.path.light_root : light_leaf_bit;
    while (node < light_leaf_bit && probability > 0.0F) {
        const float total = total_importance(node, point, normal);
        const float target = random * total;
        float before = 0.0F;
        float own = 0.0F;
        uint slot = node;
        for (; slot < node + frame.world.tree_width; ++slot) {
            before += own;
            own = importance_of(slot, point, normal);
            if (before + own > target) break;
        }
        if (slot == node + frame.world.tree_width) own = 0.0F;
        random = reused(target, before, own);
        probability *= own / max(total, 1e-37F);
        node = own > 0.0F ? light_slots[frame.path.light_slots + slot].child : light_leaf_bit;
    }
    return node & ~light_leaf_bit;
}

/// With which `choose_emitter` takes this one.
float probability_of(uint emitter, vec3 point, vec3 normal) {
    float probability = 1.0F;
    uint slot = words[frame.path.leaf_slots + emitter];
    for (bool is_root = frame.path.emitter_count == 1U; !is_root;) {
        const uint node = slot - slot % frame.world.tree_width;
        probability *= importance_of(slot, point, normal) / max(total_importance(node, point, normal), 1e-37F);
        is_root = node == frame.path.light_root;
        slot = words[frame.path.parent_slots + node / frame.world.tree_width];
    }
    return probability;
}

/// The emitter that is this primitive of this space, or `no_index`.
uint find_emitter(uint space, uint primitive) {
    uint first = 0U;
    for (uint count = frame.path.emitter_count; count > 1U; count -= count / 2U) {
        const uint middle = first + count / 2U;
        const uint its_space = emitter_at(middle).space;
        if (its_space < space || (its_space == space && emitter_at(middle).primitive <= primitive)) first = middle;
    }
    return emitter_at(first).space == space && emitter_at(first).primitive == primitive ? first : no_index;
}

#endif
