#include <sys/stat.h>

#include <csignal>

#include "app/window/picture/outline.hpp"
#include "app/window/ui/theme.hpp"
#include "minirt/format/load.hpp"
#include "minirt/scene/geometry.hpp"
#include "window/user.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// A tetrahedron that is 100 wide, 200 high and 300 deep, away from its origin.
constexpr std::string_view wedge =
    "v 500 500 500\nv 600 500 500\nv 500 700 500\nv 500 500 800\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

const std::string green_image("P6 1 1 255\n\x01\xC8\x02");

/// In a 640x360 picture, pixel 400,244 is the floor's 2.5,-2,0.
const std::string stage = std::string(two_balls) + "pl 0,-2,0 0,1,0 200,200,200\n";

void drop_at(const User& user, int x, int y, const std::vector<std::string>& names) {
    user.does("mousemove " + std::to_string(x) + " " + std::to_string(y));
    std::vector<std::filesystem::path> files;
    files.reserve(names.size());
    for (const std::string& name : names) files.push_back(user.folder / name);
    REQUIRE(user.desktop.drop(files));
}

Scene saved_scene(const User& user, const std::string& name = "balls.rt") {
    REQUIRE(user.sees_title(name + "*"));
    user.presses("ctrl+s");
    REQUIRE(user.sees_title(name));
    Loaded loaded = load_scene(user.folder / name);
    REQUIRE(loaded.ok());
    return std::move(loaded.scene);
}

Bounds bounds_of_model(const Scene& scene) {
    for (const std::optional<Object>& object : scene.objects) {
        if (object && std::holds_alternative<Mesh>(object->shape)) return bounds_of(*object, scene).value_or(Bounds{});
    }
    FAIL("the scene has no model");
    return {};
}

}  // namespace

TEST_CASE("a dropped model stands on the surface under the pointer, on any side, and is one step to undo") {
    User user;
    user.writes("balls.rt", stage);
    user.writes("wedge.obj", wedge);
    user.writes("green.ppm", green_image);
    user.start("balls.rt --size 640x360 --samples 1");
    drop_at(user, 400, 244, {"green.ppm", "wedge.obj"});
    const Bounds upright = bounds_of_model(saved_scene(user));
    CHECK(contents_of(user.folder / "balls.rt").starts_with(stage + "model "));
    CHECK(upright.low.y == Approx(-2).margin(1e-3));
    CHECK(upright.centre().x == Approx(2.5).margin(0.2));
    CHECK(upright.centre().z == Approx(0).margin(0.2));
    CHECK((upright.size().y > 0.5 && upright.size().y < 3));
    CHECK(user.sees_any(outline_colour));

    user.presses("u");
    const Bounds turned = bounds_of_model(saved_scene(user));
    CHECK(turned.low.y == Approx(-2).margin(1e-3));
    CHECK(turned.size().y == Approx(upright.size().z));
    user.presses("ctrl+z ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", stage));
}

TEST_CASE("a dropped image textures the object under the pointer, or becomes the sky") {
    User user;
    user.writes("green.ppm", green_image);
    user.start("balls.rt --size 640x360 --samples 1");
    drop_at(user, 128, 180, {"green.ppm"});
    saved_scene(user);
    const std::string textured = with(two_balls, "0,0,255", "0,0,255 texture=green.ppm");
    CHECK(contents_of(user.folder / "balls.rt") == textured);
    drop_at(user, 600, 100, {"green.ppm"});
    CHECK(saved_scene(user).sky.value_or(Sky{}).texture == 0U);
    CHECK(user.sees_any(0x01C802));
    user.presses("ctrl+z ctrl+s");
    CHECK(user.finds("balls.rt", textured));
}

TEST_CASE("a damaged file is an error that leaves the edits, and a missing part is a warning") {
    User user;
    user.writes("bad.glb", "glTF\x02 is all that there is");
    user.writes("bad.png", "not an image");
    user.writes("bare.obj", "mtllib gone.mtl\nusemtl paint\n" + std::string(wedge));
    user.starts_editing();
    for (const std::string name : {"bad.glb", "bad.png"}) {
        drop_at(user, 500, 100, {name});
        CHECK(eventually([&] { return user.output().find(name) != std::string::npos; }));
        CHECK(user.sees_any(seen_as(theme::error)));
    }
    user.presses("ctrl+s");
    CHECK(user.finds("balls.rt", red_moved));
    drop_at(user, 500, 100, {"bare.obj"});
    CHECK(user.sees_any(seen_as(theme::background)));  // The card of warnings.
    CHECK(user.output().find("gone.mtl") != std::string::npos);
}

TEST_CASE("an open model is followed on disk, and saved as a new scene beside it") {
    User user;
    user.folder.write("parts/wedge.obj", wedge);
    user.start("parts/wedge.obj --size 640x480 --samples 1");
    CHECK(user.sees_title("wedge.obj"));
    const std::string taller = with(wedge, "700", "900");
    user.writes("parts/wedge.obj", taller);
    REQUIRE(user.runs("parts/wedge.obj --size 640x480 --samples 1 -o taller.ppm 2>log") == 0);
    CHECK(user.sees_file("taller.ppm"));

    user.presses("ctrl+s");
    user.types("wedge.obj\n");
    CHECK(user.sees_any(seen_as(theme::error)));
    user.presses("Escape ctrl+s Return");
    CHECK(user.sees_title("wedge.rt"));
    CHECK(contents_of(user.folder / "parts/wedge.obj") == taller);
    CHECK(contents_of(user.folder / "parts/wedge.rt").find("file=wedge.obj") != std::string::npos);
}

TEST_CASE("edits to an open model are recovered when it is opened again") {
    User user;
    user.writes("wedge.obj", wedge);
    user.start("wedge.obj --size 640x480 --samples 1");
    user.presses("u");
    REQUIRE(user.sees_title("wedge.obj*"));
    user.program().signal(SIGTERM);
    CHECK(user.program().wait() == 0);

    user.start("balls.rt --size 640x480 --samples 1");
    user.presses("ctrl+o");
    user.types("wedge.obj\n");
    REQUIRE(user.sees_title("wedge.obj"));
    CHECK(user.sees_dialog());
    user.presses("Return");
    REQUIRE(user.sees_title("wedge.obj*"));
    user.presses("ctrl+s Return");
    REQUIRE(user.sees_title("wedge.rt"));
    const dvec3 size = bounds_of_model(load_scene(user.folder / "wedge.rt").scene).size();
    CHECK(size.y / size.x == Approx(3));
    CHECK(contents_of(user.folder / "wedge.obj") == wedge);
}

TEST_CASE("the window opens on the progress of a slow load") {
    User user;
    REQUIRE(mkfifo((user.folder / "pipe").c_str(), 0600) == 0);
    user.start("pipe", "minirt: loading pipe");
    CHECK(user.sees_any(seen_as(theme::field)));
    SECTION("and then takes the scene's size") {
        const std::string scene = std::string(two_balls) + "R 640 200\n";
        user.folder.write("pipe", scene);
        CHECK(user.sees(scene, ""));
    }
    SECTION("and closes on its errors") {
        user.expected_status = 1;
        user.folder.write("pipe", "sp 1\n");
        user.program().wait();
        CHECK(user.output().find("pipe:1") != std::string::npos);
    }
    SECTION("which Esc cancels") {
        user.presses("Escape");
        CHECK(user.program().wait() == 0);
    }
}
