#include "minirt/scene/groups.hpp"
#include "render/paths.hpp"
#include "render/pictures.hpp"
#include "render/random_groups.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string group_stage = "C 0,3,9 @0,0,0 60\nA 0.2 255,255,255\nL 4,8,6 0.7\npl 0,-2,0 0,1,0 200,200,200\n";

/// Enough hidden copies that every copy in the scene becomes an instance.
std::string many_copies() {
    std::string text = "group many 0,0,0 0,1,0 hidden=yes\n";
    for (int n = 0; n < 150; ++n) text += "sp 0,0,0 1 in=many\ncopy many 0,0,0 0,1,0 hidden=yes\n";
    return text;
}

/// Changes one object, group or copy in a way that keeps the scene sound.
Id edit_groups_at_random(Scene& scene, RandomGroups& groups) {
    RandomScene& random = groups.random;
    const Id::Kind kind = random.one_of<Id::Kind>({Id::Kind::object, Id::Kind::group, Id::Kind::copy});
    const Id id{kind, static_cast<std::uint32_t>(random.between(0, slot_count(scene, kind)))};
    std::optional<Element> element = get_element(scene, id);
    const double choice = random.between(0, 1);
    const std::string other = fmt::format("g{}", static_cast<int>(random.between(0, 4)));
    if (!element && kind == Id::Kind::copy) element = Copy{other};
    if (!element) element = Body{{Sphere{random.vector(), 1.5}}};
    Membership& membership = *membership_of(*element);
    const Element moved = *get_element(scene_from("group g " + groups.pose(2)), {Id::Kind::group, 0});
    if (choice < 0.15) {
        membership.is_hidden = !membership.is_hidden;
    } else if (choice < 0.3) {
        membership = {choice < 0.2 ? "" : other};
    } else if (choice < 0.45) {
        membership.role = membership.role == MemberRole::part ? MemberRole::cut : MemberRole::part;
    } else if (choice < 0.55) {
        element.reset();
    } else if (auto* body = std::get_if<Body>(&*element)) {
        body->object = transformed(body->object, {.translation = 0.3 * random.vector()});
    } else {
        (kind == Id::Kind::group ? std::get<Group>(*element).pose : std::get<Copy>(*element).pose) =
            std::get<Group>(moved).pose;
    }
    if (!edit_problem(scene, id, element)) set_element(scene, id, element);
    return id;
}

}  // namespace

TEST_CASE("random groups and copies agree with the reference") {
    for (int seed = 0; seed < 2 * effort; ++seed) {
        RandomGroups groups(seed);
        groups.materials = {"", "", "reflect=F", "specular=F"};
        std::string text = groups.random.scene(3);
        for (int n = 0; n < 2; ++n) text += groups.group(3, false);
        text +=
            groups.random.line("L 0,6,0 0.2 C in=g0\nspot 0,7,0 0,-1,0 A 0.2 C in=g1\nsp 0,0,0 9 C in=g1 hidden=yes");
        check_against_reference(text + (seed % 3 == 0 ? many_copies() : ""), {.depth = 2}, 99.7);
    }
}

TEST_CASE("a group is its members, written out") {
    const std::string look = " 250,90,60 checker=0,0,255";
    const std::string pose = "group g 1,0,0 0,1,0 spin=90 scale=2";
    check_alike(group_stage + pose + "\nbox 0.5,0,0 0,1,0 1 0.5 0.3" + look + " tile=0.1 in=g",
                group_stage + "box 1,0,-1 0,1,0 2 1 0.6" + look + " tile=0.2 spin=90");
    check_alike(group_stage + pose + "\npl 0,-0.5,0 0,1,0" + look + " in=g",
                group_stage + "pl 1,-1,0 0,1,0" + look + " tile=2 spin=90", {}, 99.5);
    check_alike(group_stage + "group g 0,0,0 0,1,0 scale=1,3,1\ncy 0,0,0 0,1,0 2 1 material=glass in=g",
                group_stage + "cy 0,0,0 0,1,0 2 3 material=glass");
    check_alike(group_stage + "group g 0,0,0 0,1,0 scale=0\nsp 0,0,0 2 in=g\nL 0,3,0 1 in=g", group_stage);
    check_alike(group_stage + "group g 0,0,0 0,1,0 hidden=yes\nsp 0,0,0 2 in=g\ncopy g 1,0,0 0,1,0",
                group_stage + "sp 1,0,0 2");
}

TEST_CASE("copies of a lamp light as the lamp does, stem and all") {
    const std::string dark = "C 0,3,9 @0,0,0 60\npl 0,-2,0 0,1,0 200,200,200\n";
    const auto lamp = [](int x, const std::string& ending) {
        return fmt::format("sp {0},1,0 1 lamp=0.5 {1}\ncy {0},-0.5,0 0,1,0 0.1 3 {1}\n", x, ending);
    };
    const std::string copied = dark + "group g 0,0,0 0,1,0 hidden=yes\ncopy g 2,0,0 0,1,0\n" + lamp(0, "in=g");
    check_alike(copied, dark + lamp(2, ""));
    check_alike(copied + many_copies(), dark + lamp(2, ""));
    const std::string row = copied + "copy g 0,0.5,1 0,1,0\n";
    const std::string written = dark + lamp(2, "") + "sp 0,1.5,1 1 lamp=0.5\ncy 0,0,1 0,1,0 0.1 3\n";
    check_alike(row, written);
    check_alike(row + many_copies(), written);
}

TEST_CASE("the steps of marching are counted inside instances") {
    const std::string ball = "C 0,0,5 0,0,-1 60\nsp 0,0,0 2";
    check_alike(ball + " in=g\ngroup g 0,0,0 0,1,0 spin=40 scale=1,1.00001,1", ball, {.mode = DisplayMode::steps}, 99);
}

TEST_CASE("copies of glass that touch are one piece") {
    const std::string brick =
        group_stage + "group g -1,0,0 0,1,0\ncu 0,0,0 2 material=glass in=g\ncopy g 1,0,0 0,1,0\n";
    const std::string pair = group_stage + "cu -1,0,0 2 material=glass\ncu 1,0,0 2 material=glass\n";
    check_alike(brick, pair, {}, 99.5);
    check_alike(brick + many_copies(), pair, {}, 99.5);
    const std::string mesh = " 0,1,0 1 material=glass file=m.obj";
    check_alike(with_mesh(group_stage + "group g 0,0,0 0,1,0\ncopy g 1,0,0 0,1,0\nmesh 0,0,0" + mesh + " in=g"),
                with_mesh(group_stage + "mesh 0,0,0" + mesh + "\nmesh 1,0,0" + mesh), {}, 99.5);
}

TEST_CASE("a renderer that follows edits of groups draws what a new one does") {
    for (int seed = 0; seed < effort; ++seed) {
        RandomGroups groups(seed);
        std::string text = groups.random.scene(2);
        for (int n = 0; n < 2; ++n) text += groups.group(3, n == 0 && seed % 2 == 0);
        text += "copy g0 0,0,0 0,1,0\npl 0,-9,0 0,1,0 in=g1\n";
        // So many make their group an instance once it moves.
        if (seed % 3 == 1) text += groups.random.lines(300, {"sp P 0.2 C in=g1"});
        Scene scene = scene_from(text + (seed % 3 == 2 ? many_copies() : ""));
        Renderer renderer(scene);
        for (int round = 0; round < 25; ++round) {
            std::set<Id> changed;
            for (int n = 0; n <= round % 4; ++n) changed.insert(edit_groups_at_random(scene, groups));
            renderer.update(scene, std::vector(changed.begin(), changed.end()));
            CAPTURE(seed, round);
            REQUIRE(agreement(picture_of(renderer, view_of(scene)), picture_of(scene)) >= 99.7);
        }
    }
}

TEST_CASE("a pick names the object and its outermost copy, and a mark covers what is selected") {
    const std::string text =
        "C 0,0,9 0,0,-1 60\nA 1 255,255,255\ngroup inner -3,0,0 0,1,0\nsp 0,0,0 1 in=inner\n"
        "group outer 0,0,0 0,1,0\ncopy inner 0,0,0 0,1,0 in=outer\ncopy outer 3,0,0 0,1,0\npl 0,0,-5 0,0,1\n";
    for (const std::string& more : {std::string(), many_copies()}) {
        const Scene scene = scene_from(text + more);
        const Renderer renderer(scene);
        const auto pick = [&](double x, const std::vector<Id>& ignored = {}) {
            return renderer.pick({x, 0, 9}, {0, 0, -1}, ignored).value_or(Pick{});
        };
        CHECK_FALSE(pick(-3).copy);
        CHECK(pick(0).copy == Id{Id::Kind::copy, 0});
        CHECK(pick(3).copy == Id{Id::Kind::copy, 1});
        CHECK(pick(3).id == Id{Id::Kind::object, 0});
        CHECK(pick(0, {{Id::Kind::group, 1}}).id.index == 1);
        CHECK(pick(3, {{Id::Kind::group, 1}}).id.index == 0);

        const auto marked_thirds = [&](Id id) {
            View view = view_of(scene);
            view.marked = marking({id});
            const Framebuffer picture = picture_of(renderer, view);
            std::string thirds;
            for (const int x : {20, 48, 76}) thirds += (picture.row(32)[x] & mark_bit) != 0 ? 'x' : '-';
            return thirds;
        };
        CHECK(marked_thirds({Id::Kind::object, 0}) == "x--");
        CHECK(marked_thirds({Id::Kind::group, 0}) == "x--");
        CHECK(marked_thirds({Id::Kind::group, 1}) == "-x-");
        CHECK(marked_thirds({Id::Kind::copy, 1}) == "--x");
    }
}

TEST_CASE("a field of small copies is the same flattened or instanced") {
    RandomGroups groups(3);
    std::string text = group_stage + "group g 0,0,0 0,1,0 scale=0.05\n";
    for (int n = 0; n < 6; ++n) text += groups.shape(analytic_shapes, " reflect=0.3 in=g");
    for (int n = 0; n < 600; ++n) text += groups.random.line("copy g P D spin=A scale=0.1");
    check_alike(text + many_copies(), text, {.depth = 2}, 99.7);
}

TEST_CASE("emitters in groups light a path-traced floor as they do by themselves") {
    const std::string glow = " 255,255,255 diffuse=0 emit=3";
    const std::string stretched = floor_patch + "group g 0,4,0 0,1,0 spin=30 scale=";
    // A sphere of radius r at a height h fills (r / h)² of the cosine-weighted sky, and a disk r² / (r² + h²).
    check_green(stretched + "1,2,1\ngroup h 0,0,0 0,1,0 scale=2,1,2 in=g\nsp 0,0,0 1" + glow + " in=h", 3.0 / 16, 0.02);
    check_green(stretched + "3,1,3\ndi 0,0,0 0,1,0 2" + glow + " in=g", 3 * 9.0 / 25, 0.02);
    check_green(stretched + "1\ndi 0,0,0 0,1,0 8" + glow + " in=g\nsp 0,0,0 6 in=g role=cut", 3 * (0.5 - 9.0 / 25),
                0.05, {256});
}
