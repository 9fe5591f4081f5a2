#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "format/source.hpp"
#include "minirt/scene/nesting.hpp"

namespace minirt {

/// Looks up the groups that lines name, and leaves out whatever breaks their rules, so that the scene is sound. What is
/// in a group that was left out goes with it, and draws no error of its own. It takes time in proportion to the file.
class GroupResolver {
  public:
    /// What an object's line says about groups.
    struct Member {
        std::uint32_t object = 0;
        Hierarchy::ObjectEntry entry;
        bool has_known_group = true;
    };

    GroupResolver(Scene& scene, Source& source) : scene_(scene), source_(source), nesting_(scene) {}

    /// Notes a group that has had its error.
    void excuse(const std::string& group) { excused_.insert(group); }

    /// Once all the lines but the objects are in the scene.
    void resolve_groups(Problems& problems);

    /// After that, from any thread.
    Member member_for(std::uint32_t object, const Membership& membership) const;

    /// Puts objects that are in the scene into their groups. They come in the order of their lines.
    void add_members(const std::vector<Member>& members, Problems& problems);

    /// After the last object. Throws `Refusal` at the copy that takes the scene past a limit.
    void check_copies();

  private:
    void check_names(Id id, Problems& problems);
    void check_chains(const std::vector<std::uint32_t>& outermost_first, Problems& problems);
    void report_unknown(Id id, std::string_view field, Problems& problems) const;
    void reject(Id id, std::string_view field, const std::string& message, Problems& problems);
    void leave_out(Id id);

    Scene& scene_;
    Source& source_;
    Nesting nesting_;
    std::unordered_set<std::string> excused_;
};

}  // namespace minirt
