#include "format/group_order.hpp"

#include <algorithm>

#include "minirt/scene/nesting.hpp"

namespace minirt {

GroupOrder sort_groups(const Scene& scene) {
    enum class State : std::uint8_t { unseen, open, done };
    struct Visit {
        std::uint32_t node;
        std::set<Id>::const_iterator next;  ///< Among its members that are groups or copies.
    };
    const Hierarchy& hierarchy = scene.hierarchy;
    std::vector<State> states(hierarchy.nodes.size(), State::unseen);
    std::vector<Visit> stack;
    const auto open = [&](std::uint32_t node) {
        states[node] = State::open;
        stack.push_back({node, hierarchy.nodes[node].members.lower_bound({Id::Kind::group, 0})});
    };
    GroupOrder order;
    for (std::uint32_t first = 1; first < states.size(); ++first) {
        if (states[first] == State::unseen) open(first);
        while (!stack.empty()) {
            Visit& visit = stack.back();
            if (visit.next == hierarchy.nodes[visit.node].members.end()) {
                states[visit.node] = State::done;
                order.nodes.push_back(visit.node);
                stack.pop_back();
                continue;
            }
            const Id id = *visit.next++;
            const std::uint32_t inner = hierarchy.node_indices.at(drawn_group(scene, id));
            if (states[inner] == State::open) order.circular.push_back(id);
            if (states[inner] == State::unseen) open(inner);
        }
    }
    std::ranges::sort(order.circular);
    std::ranges::reverse(order.nodes);
    return order;
}

}  // namespace minirt
