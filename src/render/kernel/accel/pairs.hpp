#pragma once

// Leaves are tested against packets in two steps. The pairs of a primitive and a packet are listed first, so that one
// loop with no branch to mispredict can then run through them all.

#include <algorithm>

#include "render/kernel/accel/queries.hpp"

KERNEL_NAMESPACE_BEGIN

/// Calls `work(ray_at)` as `RayStream::with_rays` does, but only once for shadow rays, which never start at the camera.
template <class Query, class Work>
KERNEL void with_rays_of(const Query& query, const Work& work) {
    if constexpr (Query::is_occlusion) return work([&](int i) KERNEL_LAMBDA { return query.rays[i]; });
    if constexpr (!Query::is_occlusion) query.rays.with_rays(work);
}

/// A kept shape or primitive, and the first ray of a packet.
struct Pair {
    int place;
    int first;

    KERNEL static Pair from_word(std::uint32_t word) {
        return {static_cast<int>(word & 0xFFFF), static_cast<int>(word >> 16)};
    }
    KERNEL constexpr std::uint32_t word() const { return static_cast<std::uint32_t>(place | first << 16); }

    /// The words of one place with the packets from `packet` on.
    KERNEL static Int words_by_packet(int place, int packet) {
        return (lane_numbers() << std::countr_zero(Pair{0, packet_size}.word())) +
               Pair{place, packet * packet_size}.word();
    }
};

/// Runs through a list of pairs, which has room for a few more. `test(place, ray)` gives a distance or, for shadow
/// rays, whether they are blocked. `candidate_at(place)` says what was hit.
///
/// A test is one long chain of arithmetic, so two are started together. Neighbouring pairs are often for one packet,
/// and would wait for each other's `t_max`, so the list is read from several places in turn.
template <class Query, class Test, class CandidateAt>
KERNEL void test_pairs(const Query query, std::uint32_t* pairs, int count, const Test& test,
                       const CandidateAt& candidate_at) {
    constexpr unsigned parts = 2;
    constexpr unsigned vectors_per_pair = packet_size / lanes;
    if (count == 0) return;
    const unsigned part_size = (count + parts - 1) / parts;
    std::fill_n(pairs + count, parts, pairs[count - 1]);  // Testing it again does no harm.
    with_rays_of(query, [&](const auto& ray_at) KERNEL_LAMBDA {
        for (unsigned vector = 0; vector < part_size * parts * vectors_per_pair; vector += 2) {
            const auto pair_of = [&](unsigned v) KERNEL_LAMBDA {
                const unsigned n = vectors_per_pair == 1 ? vector + v : vector / vectors_per_pair;
                const Pair pair = Pair::from_word(pairs[n / parts + n % parts * part_size]);
                return Pair{
                    pair.place,
                    pair.first + static_cast<int>((vector % vectors_per_pair & ~1U) + v % vectors_per_pair) * lanes};
            };
            const auto record = [&](Pair pair, const auto& result) KERNEL_LAMBDA {
                if constexpr (Query::is_occlusion) query.occlude(pair.first, ray_at(pair.first), result);
                if constexpr (!Query::is_occlusion)
                    query.record(pair.first, ray_at(pair.first), result > 0.0F, result, candidate_at(pair.place));
            };
            const Pair a = pair_of(0);
            const Pair b = pair_of(1);
            const auto result_a = test(a.place, ray_at(a.first));
            const auto result_b = test(b.place, ray_at(b.first));
            record(a, result_a);
            record(b, result_b);
        }
    });
}

KERNEL_NAMESPACE_END
