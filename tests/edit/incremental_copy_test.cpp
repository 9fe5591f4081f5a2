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
