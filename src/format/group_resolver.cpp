#include "format/group_resolver.hpp"

#include <fmt/format.h>

#include "format/group_order.hpp"
#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/scene/groups.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

std::string group_suggestion(const Scene& scene, std::string_view name) {
    constexpr std::size_t most_compared = 10'000;
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < std::min(scene.groups.size(), most_compared); ++i) {
        if (scene.groups[i]) names.push_back(scene.groups[i]->name);
    }
    if (scene.groups.empty()) return "; a group needs a line such as: group NAME 0,0,0 0,1,0";
    return suggestion(name, names);
}

}  // namespace

void GroupResolver::resolve_groups(Problems& problems) {
    if (scene_.hierarchy.nodes.size() == 1) return;
    Problems found = problems.fork();
    for (const Id::Kind kind : {Id::Kind::group, Id::Kind::copy, Id::Kind::light}) {
        for (const Id id : ids_of(scene_, kind)) check_names(id, found);
    }
    const GroupOrder order = sort_groups(scene_);
    for (const Id id : order.circular) {
        if (!has_element(scene_, id)) continue;
        const std::string name = in_quotes(drawn_group(scene_, id));
        const char* what = id.kind == Id::Kind::copy ? "this copy puts" : "this line puts";
        reject(id, "in", fmt::format("{} the group {} inside itself", what, name), found);
    }
    check_chains(order.nodes, found);
    problems.merge(found);
}

void GroupResolver::check_names(Id id, Problems& problems) {
    if (!has_element(scene_, id)) return;
    const Membership membership = membership_of(scene_, id);
    const bool lacks_source = id.kind == Id::Kind::copy && !find_group(scene_, drawn_group(scene_, id));
    if (lacks_source || (!membership.group.empty() && !find_group(scene_, membership.group))) {
        report_unknown(id, lacks_source ? "group" : "in", problems);
        leave_out(id);
    }
}

/// In this order, all that `Nesting::above` looks at is known and within the limits.
void GroupResolver::check_chains(const std::vector<std::uint32_t>& outermost_first, Problems& problems) {
    for (const std::uint32_t index : outermost_first) {
        std::vector<Id> uses;
        for_each_use(scene_.hierarchy.nodes[index], [&](Id id) { uses.push_back(id); });
        for (const Id id : uses) {
            if (!has_element(scene_, id)) continue;
            const Chains& outer = nesting_.above(membership_of(scene_, id).group).chains;
            if (const std::optional<std::string> problem = outer.problem(*pose_of(scene_, id), {}))
                reject(id, outer.depth < limits::group_depth ? "scale" : "in", *problem, problems);
        }
    }
}

GroupResolver::Member GroupResolver::member_for(std::uint32_t object, const Membership& membership) const {
    const Hierarchy& hierarchy = scene_.hierarchy;
    const Hierarchy::Node& node = hierarchy.node(membership.group);
    const auto index = static_cast<std::uint32_t>(&node - hierarchy.nodes.data());
    return {object,
            {index, membership.role, membership.is_hidden, membership.is_locked},
            membership.group.empty() || node.group};
}

void GroupResolver::add_members(const std::vector<Member>& members, Problems& problems) {
    for (const Member& member : members) {
        const Id id{Id::Kind::object, member.object};
        if (!member.has_known_group) {
            report_unknown(id, "in", problems);
            leave_out(id);
            continue;
        }
        const Hierarchy::ObjectEntry& entry = member.entry;
        const std::string& group = scene_.hierarchy.nodes[entry.node].name;
        const Shape& shape = scene_.objects[id.index]->shape;
        if (!is_solid(shape) && entry.role != MemberRole::part) {
            reject(id, "role", cutter_message(scene_, shape, std::nullopt), problems);
        } else if (!is_solid(shape) && nesting_.above(group).cutter) {
            reject(id, "in", cutter_message(scene_, shape, nesting_.above(group).cutter), problems);
        } else {
            scene_.hierarchy.set_membership(id.index, {group, entry.role, entry.is_hidden, entry.is_locked});
        }
    }
}

void GroupResolver::check_copies() {
    if (scene_.copies.empty()) return;
    for (const Counted kind : limited_counts) {
        double count = kind == Counted::lights ? static_cast<double>(light_line_count(scene_)) : 0;
        for (const Id id : ids_of(scene_, Id::Kind::copy)) {
            count += nesting_.count_in(drawn_group(scene_, id), kind);
            if (const std::optional<std::string> problem = count_problem(kind, count))
                throw Refusal{"this copy is one too many: " + *problem, source_.start_of(id)};
        }
    }
}

void GroupResolver::report_unknown(Id id, std::string_view field, Problems& problems) const {
    const Line line = reread(line_at(source_.bytes, source_.start_of(id)));
    const Place& place = *line.place_of(*line.description->find(field));
    const std::string name(line.unquoted(place));
    if (excused_.contains(name)) return;
    problems.fail(name, line.text_of(place),
                  [&] { return "unknown group " + in_quotes(name) + group_suggestion(scene_, name); });
}

/// The error points at `field`, or else at the line's identifier.
void GroupResolver::reject(Id id, std::string_view field, const std::string& message, Problems& problems) {
    const Line line = reread(line_at(source_.bytes, source_.start_of(id)));
    const Place* place = line.place_of(*line.description->find(field));
    problems.fail(message, place != nullptr ? line.text_of(*place) : line.tokens.at(0).text,
                  [&] { return printable(message); });
    leave_out(id);
}

void GroupResolver::leave_out(Id id) {
    for (std::vector<Id> waiting{id}; !waiting.empty();) {
        const Id next = waiting.back();
        waiting.pop_back();
        if (next.kind == Id::Kind::group && has_element(scene_, next)) {
            const Hierarchy::Node& node = scene_.hierarchy.node(drawn_group(scene_, next));
            waiting.insert(waiting.end(), node.members.begin(), node.members.end());
            waiting.insert(waiting.end(), node.copies.begin(), node.copies.end());
            excuse(node.name);
        }
        remove_element(scene_, next);
        source_.starts(next.kind)[next.index] = Source::no_line;
    }
}

}  // namespace minirt
