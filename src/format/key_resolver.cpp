#include "format/key_resolver.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>
#include <utility>

#include "format/suggestions.hpp"
#include "format/text.hpp"
#include "minirt/scene/keys.hpp"
#include "minirt/scene/materials.hpp"

namespace minirt {
namespace {

class KeyResolver {
  public:
    KeyResolver(Scene& scene, Source& source, Problems& problems)
        : scene_(scene), source_(source), problems_(problems), targets_(key_targets(scene)) {}

    void resolve() {
        for (const Id id : ids_of(scene_, Id::Kind::key)) {
            if (check(id, *scene_.keys[id.index])) continue;
            remove_element(scene_, id);
            source_.starts(id.kind)[id.index] = Source::no_line;
        }
        if (!lamps_.empty()) check_lamp_count();
    }

  private:
    Line line_of(Id id) const { return reread(line_at(source_.bytes, source_.start_of(id))); }

    std::string_view text_of_name(Id id) const {
        const Line line = line_of(id);
        return line.text_of(*line.place_of(*line.description->find("name")));
    }

    /// `field=value`. The line is read again only once, however many of its values are at fault.
    std::string_view text_of_value(Id id, std::size_t index) {
        if (std::exchange(reread_key_, id) != id) reread_line_ = line_of(id);
        const Place& place = reread_line_.key_values[index];
        return reread_line_.tokens.text(place.first - 1, place.count + 1);
    }

    bool check(Id id, const Keyframe& key) {
        const std::vector<Id>& targets = targets_.at(key.target);
        if (targets.size() != 1) {
            problems_.fail(key.target, text_of_name(id), [&] { return name_message(key.target, targets.size()); });
            return false;
        }
        const Element target = *get_element(scene_, targets.front());
        if (const std::optional<std::string> problem = key_problem(key, target)) {
            report(id, key, describe(target), *problem);
            return false;
        }
        for (std::size_t i = 0; i < key.values.size(); ++i) note_value(id, key, i, target);
        return true;
    }

    std::string name_message(const std::string& name, std::size_t count) const {
        if (count > 1)
            return fmt::format("{} elements are named {}; a key needs a name that only one has", count,
                               in_quotes(name));
        std::vector<std::string> names;
        for (const auto& named : scene_.object_names) names.push_back(named.second);
        for (const Id::Kind kind : all_kinds) {
            if (kind == Id::Kind::object || kind == Id::Kind::key) continue;
            for (const Id id : ids_of(scene_, kind)) names.push_back(name_of(*get_element(scene_, id)));
        }
        std::erase(names, "");
        const std::string hint = suggestion(name, std::vector<std::string_view>(names.begin(), names.end()));
        return "nothing is named " + in_quotes(name) + (hint.empty() ? "; add name= to the line that it is for" : hint);
    }

    void report(Id id, const Keyframe& key, const Description& description, const std::string& whole_problem) {
        for (std::size_t i = 0; i < key.values.size(); ++i) {
            const KeyedValue& value = key.values[i];
            const std::optional<std::string> problem = keyed_value_problem(description, value);
            if (!problem) continue;
            const std::string_view where = text_of_value(id, i);
            return problems_.fail(*problem, where, [&] {
                if (find_keyable(description, value.field) != nullptr) return *problem + ", found " + in_quotes(where);
                std::vector<std::string_view> names;
                for (const KeyableField& keyable : keyable_fields(description)) names.push_back(keyable.name);
                const std::string hint = suggestion(value.field, names);
                return fmt::format("a {} has no {} for a key to set{}", description.noun, in_quotes(value.field),
                                   hint.empty() ? "; try " + listed(names) : hint);
            });
        }
        problems_.fail(whole_problem, text_of_name(id), [&] { return whole_problem; });
    }

    /// Warns of what may surprise, and remembers the lamps.
    void note_value(Id id, const Keyframe& key, std::size_t index, const Element& target) {
        const Id target_id = targets_.at(key.target).front();
        const KeyableField& keyable = *find_keyable(describe(target), key.values[index].field);
        if (!seen_.emplace(target_id, &keyable, key.time).second) {
            problems_.warn("repeated key", keyable.name, text_of_value(id, index), [&] {
                return fmt::format("the {} of {} is keyed twice at {} s; the last one counts", keyable.name,
                                   in_quotes(key.target), key.time);
            });
        }
        const auto* number = std::get_if<double>(&key.values[index].value);
        if (keyable.name == "lamp" && number != nullptr && *number > 0) lamps_.insert(target_id);
    }

    void check_lamp_count() const {
        Scene lit = scene_;
        for (const Id id : lamps_) {
            Element element = *get_element(lit, id);
            describe(element).find("lamp")->set(element, 1.0);
            set_element(lit, id, element);
        }
        if (light_count(lit) > limits::lights)
            throw Refusal{"with its keys, the scene is past the limit of 1,024 lights and lamps"};
    }

    Scene& scene_;
    Source& source_;
    Problems& problems_;
    std::unordered_map<std::string, std::vector<Id>> targets_;
    std::set<std::tuple<Id, const KeyableField*, double>> seen_;
    std::set<Id> lamps_;  ///< The shapes and materials that keys make lamps of.
    Id reread_key_;
    Line reread_line_;
};

}  // namespace

void resolve_keys(Scene& scene, Source& source, Problems& problems) {
    if (scene.keys.empty()) return;
    Problems found = problems.fork();
    KeyResolver(scene, source, found).resolve();
    problems.merge(found);
}

}  // namespace minirt
