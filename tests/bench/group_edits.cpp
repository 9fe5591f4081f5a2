// Times checking and storing edits of large groups, without a renderer, and prints JSON.
#include <fmt/format.h>

#include "bench/median_ms.hpp"
#include "minirt/format/clipboard.hpp"
#include "minirt/format/load.hpp"
#include "minirt/scene/groups.hpp"

using namespace minirt;

namespace {

constexpr std::uint32_t parts = 100'000;
constexpr int copies = 9'000;

void edit(Scene& scene, Id id, const Element& element) {
    if (const std::optional<std::string> problem = edit_problem(scene, id, element)) throw std::runtime_error(*problem);
    set_element(scene, id, element);
}

void put_all_in(Scene& scene, const std::string& group) {
    for (const Id id : ids_of(scene, Id::Kind::object)) {
        Element element = get_element(scene, id).value();
        membership_of(element)->group = group;
        edit(scene, id, element);
    }
}

}  // namespace

int main() try {
    Scene scene;
    scene.objects.assign(parts, Object{});
    Group group{"a"};
    const Id id = add_element(scene, group);
    const double group_ms = median_ms(1, [&] { put_all_in(scene, "a"); });
    const double add_copy_ms = median_ms(11, [&] { edit(scene, next_id(scene, Id::Kind::copy), Copy{"a"}); });
    for (int i = 0; i < copies; ++i) add_element(scene, Copy{"a"});
    const double move_ms = median_ms(101, [&] { edit(scene, id, Group{"a", {.position = group.pose.position += 1}}); });
    const double scale_ms = median_ms(101, [&] { edit(scene, id, Group{"a", {.scale = group.pose.scale += 1}}); });
    const double bounds_ms = median_ms(3, [&] { bounds_of(scene); });
    std::string text;
    const double copy_ms = median_ms(1, [&] { text = clipboard_text(scene, {&id, 1}, {}); });
    const double paste_ms = median_ms(1, [&] { read_clipboard(scene, text, {}); });
    const double load_ms = median_ms(3, [&] { parse_scene(text); });
    fmt::print(R"({{"group_ms": {}, "add_copy_ms": {}, "move_ms": {}, "scale_ms": {}, "bounds_ms": {}, )", group_ms,
               add_copy_ms, move_ms, scale_ms, bounds_ms);
    fmt::print(R"("copy_ms": {}, "paste_ms": {}, "load_ms": {}}})", copy_ms, paste_ms, load_ms);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
