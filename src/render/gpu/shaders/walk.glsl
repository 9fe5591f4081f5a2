#ifndef MINIRT_RENDER_GPU_SHADERS_WALK_GLSL
#define MINIRT_RENDER_GPU_SHADERS_WALK_GLSL

// One ray's way through the trees, nearest box first. A caller loops over `next_leaf`, and may `enter_instance`.

#include "render/gpu/shaders/space.glsl"

const float culling_epsilon = 4e-6F;

Space space;  // The one that the walk is in, as is `local_ray`.
Ray local_ray;

/// The shader that walks defines these. The first sets `local_ray` for a new `space`, and returns how much wider than
/// it the search is. The second gives the part of it to search.
float place_ray();
Interval search_range();

uint chain[max_instance_depth];  // The instances that lead to it.
uint chain_length;
bool has_chain_changed;

// The ray crosses the plane at x on an axis at `x * inverse - to_near` or `- to_far`, as a `SlabRay` does.
vec3 slab_inverse;
vec3 slab_to_near;
vec3 slab_to_far;
uint first_slot;

/// A node, with a bit for each child that is yet to be visited.
struct Visit {
    uint node;
    uint children;
};

// A node of zero on the stack marks the way out of an instance. Its `children` are the `planes_left` outside.
Visit visit;
Visit stack[traversal_stack_size];
uint stack_size;
uint planes_left;
uint only_leaf;

Visit all_children(uint node) { return Visit(node, (1U << frame.world.tree_width) - 1U); }

void start_at_root_node() {
    visit = all_children(frame.world.tree_width);
    planes_left = no_index;
    has_chain_changed = true;
}

/// In the space that the first `depth` of the chain lead to. The walk does not leave that.
void begin_walk(uint depth) {
    chain_length = depth;
    stack_size = only_leaf = 0U;
    start_at_root_node();
}

/// Makes one leaf all that there is in the first space.
void visit_only(uint leaf) {
    only_leaf = leaf;
    visit.children = planes_left = 0U;
}

void enter_instance(uint primitive) {
    if (visit.children != 0U) stack[stack_size++] = visit;
    stack[stack_size++] = Visit(0U, planes_left);
    chain[chain_length++] = index_of(primitive);
    start_at_root_node();
}

/// Going down from the root again is cheaper than keeping a space for each level.
void follow_chain() {
    has_chain_changed = false;
    space = root_space();
    for (uint n = 0U; n < chain_length; ++n) space = child_space(space, chain[n]);
    const float width = place_ray();
    first_slot = aggregate_of(space).slots;
    if (planes_left == no_index) planes_left = aggregate_of(space).plane_count;

    const vec3 direction = local_ray.direction;
    slab_inverse = 1.0F / vec3(nonzero(direction.x), nonzero(direction.y), nonzero(direction.z));
    const float rounding = culling_epsilon * max_component(abs(local_ray.origin) + abs(space.origin.high));
    const vec3 padding = (width + rounding) * abs(slab_inverse);
    const vec3 middle = (local_ray.origin + space.origin.high) * slab_inverse;
    slab_to_near = middle + padding;
    slab_to_far = middle - padding;
}

/// Takes from `visit` the nearest child that the ray enters within the range, and drops those that it misses. Returns
/// zero if there is none.
uint take_nearest_child(Interval range) {
    const bvec3 is_backwards = lessThan(slab_inverse, vec3(0.0F));
    float least = infinity;
    uint nearest = 0U;
    uint nearest_bit = 0U;
    for (uint left = visit.children; left != 0U; left &= left - 1U) {
        const uint bit = left & -left;
        const DeviceSlot slot = slots[first_slot + visit.node + findLSB(left)];
        if (slot.child == 0U) {
            visit.children &= bit - 1U;  // The slots in use come first.
            break;
        }
        const float enter =
            max(max_component(mix(slot.low, slot.high, is_backwards) * slab_inverse - slab_to_near), range.enter);
        const float leave =
            min(min_component(mix(slot.high, slot.low, is_backwards) * slab_inverse - slab_to_far), range.leave);
        if (!(enter <= leave + culling_epsilon * abs(leave))) {
            visit.children &= ~bit;
        } else if (enter < least || nearest == 0U) {
            least = enter;
            nearest = slot.child;
            nearest_bit = bit;
        }
    }
    visit.children &= ~nearest_bit;
    return nearest;
}

const uint end_of_walk = 0U;
const uint end_of_instance = 1U;

/// Returns a leaf, or one of those two. A space's unbounded primitives come first. At the end of an instance, the walk
/// is already outside it, and `chain[chain_length]` is its index.
uint next_leaf() {
    for (bool has_left = false;;) {
        if (has_chain_changed) follow_chain();
        if (has_left) return end_of_instance;
        if (only_leaf != 0U) {
            const uint leaf = only_leaf;
            only_leaf = 0U;
            return leaf;
        }
        if (planes_left > 0U) return words[aggregate_of(space).planes + --planes_left];
        if (visit.children != 0U) {
            const uint child = take_nearest_child(search_range());
            if (child >= leaf_bit) return child;
            if (child == 0U) continue;
            if (visit.children != 0U) stack[stack_size++] = visit;
            visit = all_children(child);
            continue;
        }
        if (stack_size == 0U) return end_of_walk;
        visit = stack[--stack_size];
        if (visit.node != 0U) continue;
        planes_left = visit.children;
        visit.children = 0U;
        --chain_length;
        has_left = has_chain_changed = true;
    }
}

#endif
