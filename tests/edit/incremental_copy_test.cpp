#include "minirt/edit/incremental_copy.hpp"

#include "minirt/edit/editor.hpp"
#include "support/catch.hpp"

using namespace minirt;

TEST_CASE("a scene that is edited while it is copied is copied as it ends up") {
    const auto ball = [](double diameter) { return Element(Body{.object = {.shape = Sphere{.diameter = diameter}}}); };
    constexpr std::uint32_t count = 2 * IncrementalCopy::objects_per_step + 5;
    Scene scene;
    for (std::uint32_t index = 0; index < count; ++index) add_element(scene, ball(index + 1));
    Editor editor(std::move(scene));

    IncrementalCopy copier;
    REQUIRE_FALSE(copier.advance(editor.scene()));
    editor.change({Id::Kind::object, 0}, ball(0.5));
    editor.change({Id::Kind::object, 1}, std::nullopt);
    editor.change({Id::Kind::object, count}, ball(0.25));
    editor.change({Id::Kind::light, 0}, PointLight{});
    REQUIRE_FALSE(copier.advance(editor.scene()));
    REQUIRE(copier.advance(editor.scene()));
    const Scene copy = copier.finish(editor.assets(), editor.take_changed());

    CHECK(get_element(copy, {Id::Kind::object, 0}) == ball(0.5));
    CHECK(copy.objects.size() == count + 1);
    CHECK((copy.objects == editor.scene().objects));
    CHECK(copy.lights.size() == 1);
}

TEST_CASE("the copy knows which element is in which group") {
    const auto member = [](const std::string& group) { return Element(Body{.membership = {group}}); };
    constexpr std::uint32_t count = IncrementalCopy::objects_per_step + 5;
    Scene scene;
    add_element(scene, Group{"a"});
    for (std::uint32_t index = 0; index < count; ++index) add_element(scene, member(index % 3 == 0 ? "" : "a"));
    Editor editor(std::move(scene));

    IncrementalCopy copier;
    REQUIRE_FALSE(copier.advance(editor.scene()));
    REQUIRE_FALSE(editor.change({{{Id::Kind::group, 1}, Group{"b", {}, {"a"}}},
                                 {{Id::Kind::copy, 0}, Copy{"b"}},
                                 {{Id::Kind::object, 0}, member("b")},
                                 {{Id::Kind::object, 1}, member("")},
                                 {{Id::Kind::object, 2}, std::nullopt},
                                 {{Id::Kind::object, count - 1}, member("b")}}));
    REQUIRE(copier.advance(editor.scene()));
    const Hierarchy copy = copier.finish(editor.assets(), editor.take_changed()).hierarchy;

    const Hierarchy& original = editor.scene().hierarchy;
    CHECK(copy.node_indices == original.node_indices);
    CHECK((copy.objects == original.objects));
    for (const Hierarchy::Node& node : original.nodes) {
        CHECK(copy.node(node.name).group == node.group);
        CHECK((copy.node(node.name).members == node.members));
        CHECK((copy.node(node.name).copies == node.copies));
    }
}
