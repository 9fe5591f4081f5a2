#pragma once

// Choosing among many emitters. A point goes down the tree, and at each node takes a child as often as it is important.

#include <cstddef>

#include "render/kernel/accel/ray_queues.hpp"
#include "render/kernel/light/emitter.hpp"
#include "render/world/emitters.hpp"

KERNEL_NAMESPACE_BEGIN

/// The points of a stream that want light, and the emitter that each has chosen.
struct EmitterChoices {
    Vec3Column point;   ///< In the tree's space.
    Vec3Column normal;  ///< Zero where light counts from every side.
    FloatColumn random;
    FloatColumn probability;  ///< It starts as 1, or as 0 where no light is wanted. It ends as 0 if none is in sight.
    IntColumn emitter;
};

/// The emitters that a vector of hits or choices names, with what tells each apart.
struct ChosenEmitters {
    Emitters shapes;
    Float luminance;
    Int space;
    Int primitive;
};

class LightTree {
  public:
    KERNEL explicit LightTree(const EmitterTable& table) : table_(table), nodes_(table.nodes) {}

    KERNEL_NOINLINE void choose(EmitterChoices& choices, int count) const {
        RayList list;
        for (int i = 0; i < count; i += lanes) {
            choices.emitter.set(i, 0U);
            if (table_.emitters.size() > 1)
                list.add(choices.probability[i] > 0.0F, lane_numbers() + static_cast<std::uint32_t>(i), table_.root);
        }
        while (list.size > 0) descend(list, choices);
    }

    /// With which `choose` takes this emitter.
    KERNEL_NOINLINE float probability_of(std::uint32_t emitter, const vec3& point, const vec3& normal) const {
        float probability = 1;
        if (table_.emitters.size() == 1) return probability;
        for (std::uint32_t slot = table_.leaf_slots[emitter];; slot = table_.parent_slots[slot / bvh_width]) {
            const Importances children = importances(slot, point, normal);
            probability *= children.own[slot % bvh_width] / std::max(children.running.back(), 1e-37F);
            if (slot - slot % bvh_width == table_.root) return probability;
        }
    }

    /// `indices` has an emitter's index for each lane, and `point` is in the tree's space.
    KERNEL ChosenEmitters gather_emitters(const std::uint32_t* indices, const Vec3& point) const {
        constexpr int words = sizeof(EmitterData) / sizeof(float);
        const auto four = [&](std::size_t offset) KERNEL_LAMBDA {
            const float* first = reinterpret_cast<const float*>(table_.emitters.data()) + offset / sizeof(float);
            return gather_fours([&](int lane) KERNEL_LAMBDA { return first + std::size_t{indices[lane]} * words; });
        };
        const auto vec3_of = [](const std::array<Float, 4>& v) KERNEL_LAMBDA { return Vec3(v[0], v[1], v[2]); };
        const std::array<Float, 4> position = four(offsetof(EmitterData, position));
        const std::array<Float, 4> first = four(offsetof(EmitterData, first));
        const std::array<Float, 4> second = four(offsetof(EmitterData, second));
        const std::array<Float, 4> half_size = four(offsetof(EmitterData, half_size));
        return {{vec3_of(position) - point, as_int(position[3]), vec3_of(first), vec3_of(second), vec3_of(half_size)},
                first[3],
                as_int(second[3]),
                as_int(half_size[3])};
    }

  private:
    struct Importances {
        alignas(64) std::array<float, bvh_width> own;
        alignas(64) std::array<float, bvh_width> running;  ///< The sum so far.
    };

    /// Of all the children of the node that has this slot.
    KERNEL Importances importances(std::uint32_t slot, const Vec3& point, const Vec3& normal) const {
        Importances children;
        for (int lane = 0; lane < bvh_width; lane += lanes) {
            const BlockRows node = nodes_.block(slot).from_lane(lane);
            const Float own =
                emitter_importance(node.vec3_row(light_row::centre) - point, node.vec3_row(light_row::half_size),
                                   node.row(light_row::power), normal);
            store(&children.own[lane], own);
            store(&children.running[lane],
                  lane == 0 ? running_sum(own) : running_sum(own) + children.running[lane - 1]);
        }
        return children;
    }

    /// Takes each point of the list one level down, and drops those that have arrived.
    KERNEL void descend(RayList& list, EmitterChoices& choices) const {
        int kept = 0;
        for (int n = 0, count = list.size; n < count; ++n) {
            const std::uint32_t ray = list.rays.values[n];
            const NodeRef node = list.refs.values[n];
            const Importances children = importances(node, choices.point.broadcast(ray), choices.normal.broadcast(ray));
            const float total = children.running.back();
            const float target = choices.random.values[ray] * total;
            const int slot =
                std::popcount(test_each<bvh_width>([&](int i) { return load(&children.running[i]) <= target; })) %
                bvh_width;
            const float own = children.own[slot];
            const NodeRef child = nodes_.block(node).from_lane(slot).word(light_row::child);
            choices.random.values[ray] = first_lane(reused(target, children.running[slot] - own, own));
            choices.probability.values[ray] *= own / std::max(total, 1e-37F);
            choices.emitter.values[ray] = child & ~leaf_bit & static_cast<std::uint32_t>(static_cast<int>(child) >> 31);
            list.rays.values[kept] = ray;
            list.refs.values[kept] = child;
            kept += static_cast<int>(own > 0) & static_cast<int>(!is_leaf(child));
        }
        list.size = kept;
    }

    const EmitterTable& table_;
    BlockReader<light_row::count> nodes_;
};

KERNEL_NAMESPACE_END
