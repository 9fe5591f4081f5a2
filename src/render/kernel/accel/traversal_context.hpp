#pragma once

#include <memory>
#include <vector>

#include "render/kernel/accel/entry_points.hpp"
#include "render/kernel/accel/queries.hpp"
#include "render/kernel/accel/ray_queues.hpp"

KERNEL_NAMESPACE_BEGIN

/// Hits on packed triangles that may have holes. They count once their alpha has been read.
struct CutoutHits {
    RayList list;
    FloatColumn t;
};

/// The working memory for traversing one aggregate. An instance within it is traversed with the next level's.
struct TraversalLevel {
    WorkList nodes;          ///< Frustum traversal: nodes, each with some packets. The nearest is last.
    WorkList wide_slots;     ///< Slots of nodes, each with packets that are too wide for its child.
    WorkList leaves;         ///< Leaves, each with some packets.
    WorkList shapes;         ///< Single primitives, each with some packets or with `VectorLanes`.
    WorkList sphere_leaves;  ///< Leaves of several spheres, each with some packets.
    WorkList triangle_leaves;
    CutoutHits cutouts;
    RayQueues queues;  ///< Stream traversal.

    RayStream rays{};  ///< In the space of the instance that this level is for, as are `hits`.
    Hits hits{};
    FloatColumn scale{};  ///< From distances in the level above.

    /// Moves `leaves` to the list for each kind. A lone sphere would leave most lanes idle as a packed leaf, so it
    /// counts as a single shape.
    KERNEL void sort_leaves() {
        Appender to_shapes(shapes, leaves.size);
        Appender to_spheres(sphere_leaves, leaves.size);
        Appender to_triangles(triangle_leaves, leaves.size);
        for (int n = 0, count = std::exchange(leaves.size, 0); n < count; n += lanes) {
            const Int refs = select(first_lanes(count - n), load(&leaves.refs[n]), Int(RayQueues::finished));
            const Int packets = load(&leaves.masks[n]);
            const Mask is_one_sphere = has_tag(refs, Primitive::spheres_tag);
            to_shapes.add(is_kind(refs, RefKind::shape) || is_one_sphere, refs, packets);
            to_spheres.add(is_kind(refs, RefKind::spheres) && !is_one_sphere, refs, packets);
            to_triangles.add(is_kind(refs, RefKind::triangles), refs, packets);
        }
    }

    TraversalLevel& next() {
        if (!next_) next_ = std::make_unique<TraversalLevel>();
        return *next_;
    }

  private:
    std::unique_ptr<TraversalLevel> next_;
};

/// What `closest_hit` and `occluded` need beyond their rays. Each thread has one.
struct TraversalContext {
    const RenderContext* render = nullptr;
    Space root;
    int sample_index = 0;  ///< Decides which partly transparent texels are holes.

    FloatColumn* cost =
        nullptr;  ///< If set, each ray goes through the trees alone, and counts its nodes and leaves here.

    /// The instances that the hits of the last `closest_hit` lie in. Other calls leave these, and add theirs after.
    std::vector<Space> hit_spaces;
    TraversalLevel top;

    void begin(const RenderContext& context) {
        render = &context;
        root = Space::root_of(context);
    }
};

/// One query's way through one aggregate.
template <class Query>
struct Traversal {
    TraversalContext& context;
    TraversalLevel& level;
    const Space& space;
    Query query;

    const RenderContext& render() const { return *context.render; }
    const Aggregate& aggregate() const { return *space.aggregate; }
};

/// How the rays that are given to traversal relate to each other.
struct Coherence {
    bool may_be_coherent = true;         ///< False if it is no use to look for frusta around them.
    const CameraHint* camera = nullptr;  ///< Set if they are a pinhole camera's.
};

/// Takes some rays through an instance. It is in instance.hpp, since it starts a traversal of its own.
template <class Query>
void intersect_instance(const Traversal<Query>& outer, Primitive instance, const RayMask& selected,
                        Coherence coherence);

/// The same for rays that have each come to a single shape or an instance. It leaves in the list those that it cannot
/// take, and is in instance_batch.hpp.
template <class Query>
void intersect_instance_batches(const Traversal<Query>& outer, RayList& list);

KERNEL_NAMESPACE_END
