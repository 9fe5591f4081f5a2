// Where recovery copies go and when, with no display.

#include "app/window/platform/recovery_copy.hpp"

#include <cstdlib>

#include "app/window/platform/autosave.hpp"
#include "app/window/platform/file_names.hpp"
#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A scene, and a state folder of the test's own.
struct StateFolder {
    StateFolder() { setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1); }

    static std::vector<std::string> on_offer(const std::filesystem::path& file) {
        std::vector<std::string> texts;
        for (const auto& copy : RecoveryCopy::find(file)) texts.push_back(contents_of(copy->file()));
        return texts;
    }

    const TemporaryFolder folder;
    const std::filesystem::path scene = real_path(folder.write("a \"b\"\n/room.rt", "saved"));
    const Origin origin{scene, scene.parent_path(), 18'446'744'073'709'551'615U};
};

using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE_METHOD(StateFolder, "two windows on one scene have a copy each, which is offered only once they are gone") {
    auto first = RecoveryCopy::create(origin);
    auto second = RecoveryCopy::create(origin);
    first->write("first");
    second->write("second");
    CHECK(on_offer(scene).empty());
    first.reset();
    CHECK(on_offer(scene) == Texts{"first"});
    CHECK(RecoveryCopy::find(scene).at(0)->origin() == origin);
    second->remove();
    second.reset();
    CHECK(on_offer(scene) == Texts{"first"});
}

TEST_CASE_METHOD(StateFolder, "a copy is offered for its own scene alone, or with the demo once that has gone") {
    RecoveryCopy::create(origin)->write("edited");
    CHECK(on_offer(folder.write("elsewhere/room.rt", "saved")).empty());
    CHECK(on_offer({}).empty());
    remove(scene);
    CHECK(on_offer({}) == Texts{"edited"});
}

TEST_CASE_METHOD(StateFolder, "a copy goes beside the scene if the state folder cannot be written") {
    folder.write("state", "a file in the way");
    RecoveryCopy::create(origin)->write("edited");
    CHECK(on_offer(scene) == Texts{"edited"});
    CHECK_THROWS_AS(RecoveryCopy::create({}), std::runtime_error);
}

TEST_CASE_METHOD(StateFolder, "a copy whose first write never ended is cleared away, and a damaged one passed over") {
    RecoveryCopy::create(origin);
    CHECK(on_offer(scene).empty());
    CHECK(is_empty(state_folder()));
    folder.write("state/minirt/room.recovery-123456/origin", scene.string());
    folder.write("state/minirt/room.recovery-123456/scene.rt", "edited");
    folder.write("state/minirt/scene.recovered.rt", "untitled");
    CHECK(on_offer(scene).empty());
    CHECK(on_offer({}) == Texts{"untitled"});
}

TEST_CASE("only a scene's own recovery names are taken for its copies") {
    for (const char* name : {"a.recovered.rt", "a.recovered-2.rt", "a.recovered-130.rt"})
        CHECK(is_recovery_name(name, "a"));
    for (const char* name : {"a.rt", "ab.recovered.rt", "a.recovered-.rt", "a.recovered-old.rt", "a.recovered-2.png",
                             "a.recovered-2.recovered.rt", "a.recovered.recovered.rt"})
        CHECK_FALSE(is_recovery_name(name, "a"));
}

TEST_CASE_METHOD(StateFolder, "edits that never pause are written all the same, and an unchanged scene is not") {
    Autosave autosave;
    Time time = now();
    Time oldest_unwritten = time;
    std::size_t revision = 0;
    const auto advance = [&] {
        time += frame_period;
        if (!autosave.is_due(revision, time)) return false;
        autosave.write(origin, [] { return "edited"; });
        autosave.finish();
        return true;
    };
    Seconds longest_wait{};
    for (; revision < 1000; ++revision) {
        if (advance()) oldest_unwritten = time;
        longest_wait = std::max(longest_wait, time - oldest_unwritten);
    }
    CHECK(longest_wait < Seconds(2));
    int writes_at_rest = 0;
    for (int frame = 0; frame < 1000; ++frame) writes_at_rest += advance() ? 1 : 0;
    CHECK(writes_at_rest == 1);
}
