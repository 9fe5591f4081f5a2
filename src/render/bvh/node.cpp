#include "render/bvh/bvh.hpp"

namespace minirt {

void Node::clear() {
    *this = {};
    finish();
}

void Node::set(int slot, const Aabb& box, Link link) {
    for (int axis = 0; axis < 3; ++axis) {
        faces[axis][slot] = box.low[axis];
        faces[axis + 3][slot] = box.high[axis];
    }
    links[slot] = link;
}

Aabb Node::finish() {
    for (int axis = 0; axis < 3; ++axis) {
        Each<float> key;
        for (int slot = 0; slot < width; ++slot) key[slot] = faces[axis][slot] + faces[axis + 3][slot];
        // Counting the smaller keys sorts without a branch.
        Each<int> rank{};
        for (int other = 0; other < width; ++other) {
            for (int slot = 0; slot < width; ++slot) {
                rank[slot] += int(key[other] < key[slot]) | (int(key[other] == key[slot]) & int(other < slot));
            }
        }
        for (int slot = 0; slot < width; ++slot) order[axis][rank[slot]] = static_cast<std::uint8_t>(slot);
    }
    Aabb all;
    for (int slot = 0; slot < count; ++slot) all.grow(box(slot));
    return all;
}

}  // namespace minirt
