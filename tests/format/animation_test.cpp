// What keys come to between their times.

#include "minirt/scene/animation.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <random>
#include <utility>

#include "format/scenes.hpp"
#include "minirt/scene/geometry.hpp"
#include "minirt/scene/groups.hpp"

namespace minirt::testing {
namespace {

Scene scene_at(const std::string& text, double time) {
    Scene scene = opened(text).scene;
    Animation(scene).apply(scene, time);
    return scene;
}

ElementAnimation only_animation(const std::string& text) {
    return Animation(opened(text).scene).elements().begin()->second;
}

double spin_at(const std::string& keys, double time) {
    return scene_at("sp 0,0,0 1 1,2,3 name=a spin=10\n" + keys, time).objects[0]->spin;
}

/// Where the element's own x points.
dvec3 side_of(const Element& element) {
    if (const auto* camera = std::get_if<Camera>(&element)) return axes_of(*camera).right;
    if (const auto* group = std::get_if<Group>(&element)) return transform_of(group->pose).linear[0];
    return orientation_of(std::get<Body>(element).object)[0];
}

double degrees_between(const dvec3& a, const dvec3& b) {
    return glm::degrees(std::atan2(length(cross(a, b)), dot(a, b)));
}

}  // namespace

TEST_CASE("the line is time 0, each ease has its curve, and the last key holds") {
    CHECK(spin_at("key 4 a spin=90", 0) == 10);
    CHECK(spin_at("key 4 a spin=90", 1) == 10 + 80 * 0.15625);
    CHECK(spin_at("key 4 a spin=90", 99) == 90);
    CHECK(spin_at("key 4 a spin=90 ease=linear", 1) == 30);
    CHECK(spin_at("key 4 a spin=90 ease=step", 3.99) == 10);
    CHECK(spin_at("key 4 a spin=90 ease=step", 4) == 90);
    CHECK(spin_at("key 4 a spin=40 ease=linear\nkey 0 a spin=0", 1) == 10);
    CHECK(spin_at("key 4 a spin=40\nkey 4 a spin=50", 4) == 50);
    CHECK(spin_at("key 4 a spin=50 ease=linear\nkey 1 a diameter=2", 2) == 30);
    CHECK(spin_at("key 1 a spin=20\nkey 2 a spin=30\nkey 3 a spin=40", 1.25) == 22.5);
}

TEST_CASE("smooth keys are passed through with no overshoot and no jolt") {
    std::mt19937 random(1);
    const auto spin = [](const Element& element) { return std::get<Body>(element).object.spin; };
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<Keyframe> keys{{0, "a", {{"spin", 0.0}}}};
        for (int i = 0; i < 5; ++i)
            keys.push_back({keys.back().time + double(1 + random() % 30) / 10, "a", {{"spin", double(random() % 9)}}});
        const ElementAnimation animation(Body{}, keys);
        for (std::size_t i = 1; i < keys.size(); ++i) {
            const double time = keys[i].time;
            const double value = std::get<double>(keys[i].values[0].value);
            REQUIRE(spin(animation.at(time)) == value);
            REQUIRE(std::abs(spin(animation.at(time - 1e-6)) + spin(animation.at(time + 1e-6)) - 2 * value) < 1e-8);
            double left = INFINITY;
            for (int step = 0; step < 20; ++step) {
                const double now = std::abs(spin(animation.at(std::lerp(keys[i - 1].time, time, step / 20.0))) - value);
                REQUIRE(now <= left);
                left = now;
            }
        }
    }
}

TEST_CASE("every field with numbers can be keyed, and every place is a position") {
    for (const Description& description : descriptions()) {
        for (const KeyableField& keyable : keyable_fields(description)) {
            INFO(description.noun << ' ' << keyable.name);
            KeyedValue value{keyable.name, std::clamp(0.5, keyable.field.range.low, keyable.field.range.high)};
            if (keyable.field.type == Field::Type::whole) value.value = 2.0;
            if (keyable.field.holds_triple()) value.value = dvec3(3, 6, 9);
            REQUIRE_FALSE(keyed_value_problem(description, value));
            const std::array keys{Keyframe{1, "a", {value}}};
            const auto reached = keyed_value(keyable, ElementAnimation(description.blank, keys).at(1)).value();
            CHECK(std::visit([&](auto got) { return length(dvec3(got - std::get<decltype(got)>(value.value))); },
                             reached.value) < 1e-12);
            CHECK(keyable.name.find(' ') == std::string::npos);
        }
        if (std::holds_alternative<Body>(description.blank)) CHECK(find_keyable(description, "position"));
    }
}

TEST_CASE("a direction turns along the shorter arc at an even pace") {
    const ElementAnimation sun = only_animation("sun 2,0,0 1 name=a\nkey 3 a axis=-1,0,1 ease=linear");
    for (const double time : {0.5, 1.0, 2.0}) {
        const double angle = glm::radians(45 * time);
        CHECK(distance(std::get<Sun>(sun.at(time)).direction, dvec3(std::cos(angle), 0, std::sin(angle))) < 1e-12);
    }
    const Camera halfway = *scene_at("C 0,0,0 0,0,1 70 name=a\nkey 2 a axis=0,0,-1", 1).cameras[0];
    CHECK(std::abs(halfway.direction.x) > 0.999999);
    CHECK(halfway.roll == 0);
    const std::string aimed = "C 0,0,5 @0,0,0 70 name=a\nkey 2 a axis=@0,1,0\nkey 4 a position=4,0,5 ease=linear";
    CHECK(scene_at(aimed, 2).cameras[0]->direction == dvec3(-2, 1, -5));
}

TEST_CASE("nothing flips as its axis leaves, reaches or passes the vertical") {
    const std::array<std::string, 7> axes{"0,1,0", "0,-1,0", "0,1,1", "0,1,-1", "1,-1,0", "-1,-1,0.01", "0,0,1"};
    for (const std::string line : {"C 0,0,0 % 70 name=a roll=20", "box 0,0,0 % 1 2 3 9,9,9 name=a spin=20",
                                   "cy 0,0,0 % 1 2 9,9,9 name=a", "group a 0,0,0 %"}) {
        for (const std::string& from : axes) {
            for (const std::string& to : axes) {
                const std::string text = std::string(line).replace(line.find('%'), 1, from) + "\nkey 1 a axis=" + to;
                const ElementAnimation animation = only_animation(text);
                double worst = 0;
                for (int step = 0; step < 100; ++step) {
                    worst = std::max(worst, degrees_between(side_of(animation.at(step / 100.0)),
                                                            side_of(animation.at((step + 1) / 100.0))));
                }
                INFO(text);
                CHECK(worst < 8);
            }
        }
    }
}

TEST_CASE("a camera that pans keeps its horizon level") {
    CHECK(scene_at("C 0,0,0 0,-1,-2 70 name=a\nkey 1 a axis=2,-1,0", 0.3).cameras[0]->roll == 0);
}

TEST_CASE("a named material's keys reach its users, but for what they override") {
    const Scene scene = scene_at(
        "material m\nsp 0,0,0 1 1,2,3 material=m name=a\nsp 0,0,0 1 1,2,3 material=m emit=5\n"
        "key 2 m emit=2\nkey 2 a diameter=3",
        1);
    CHECK(element_at<Body>(scene, 0).material.emit == 1);
    CHECK(element_at<Body>(scene, 1).material.emit == 5);
}

TEST_CASE("a field that the line leaves unset starts from what it looks like") {
    const std::string text = "sp 0,0,0 1 0,0,100 material=mirror name=a\nkey 2 a roughness=0.8 checker=0,0,200 tile=4";
    CHECK_FALSE(element_at<Body>(scene_at(text, 0)).material.roughness);
    const Material halfway = element_at<Body>(scene_at(text, 1)).material;
    CHECK(halfway.roughness == 0.4);
    CHECK(halfway.checker == Colour(0, 0, 150));
    CHECK(halfway.tile == 0);
}

TEST_CASE("seeking sets only what moved, and gives the same scene in any order of times") {
    Scene scene = opened(
                      "tr 0,0,0 3,0,0 0,3,0 1,2,3 name=a\nL 0,0,0 1 name=b\nkey 1 a position=5,1,0 reflect=1\n"
                      "key 2 a reflect=0\nkey 1.5 a transmit=1\nkey 3 b brightness=0 ease=step")
                      .scene;
    const Animation animation(scene);
    CHECK(animation.duration() == 3);
    CHECK(animation.seek(scene, 0, 2.5) == std::vector<Id>{{Id::Kind::object, 0}});
    CHECK(std::get<Triangle>(scene.objects[0]->shape).b == dvec3(7, 0, 0));
    CHECK(animation.seek(scene, 2.5, 3) == std::vector<Id>{{Id::Kind::light, 0}});
    CHECK(animation.seek(scene, 3, 9).empty());
    double now = 9;
    for (const double time : {1.2, 0.0, 3.0, 2.0, 1.0, 1.0, 0.5}) {
        animation.seek(scene, std::exchange(now, time), time);
        Scene whole = scene;
        animation.apply(whole, time);
        CHECK(tidy_text(scene) == tidy_text(whole));
        opened(tidy_text(scene));
    }
}

}  // namespace minirt::testing
