// Pictures from the reference renderer, with the slips that students make.

#include "minirt/render/comparison.hpp"

#include <random>

#include "render/pictures.hpp"
#include "render/reference.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

constexpr int compared_width = 120;
constexpr int compared_height = 90;

/// The scene as a program with these slips reads it.
std::string scene_text(Slips slips, bool is_lit = true) {
    const int wide = slips.has(Slip::radius) ? 2 : 1;
    return fmt::format(
        "C 1,5,9 0,-0.45,-1 {}\nA 0.2 255,255,255\nL -6,9,3 {}\npl 0,0,0 0,1,0 200,180,90\n"
        "sp -2.5,1,0 {} 220,40,40\ncy 2,{},{} 0,0.6,0.8 {} 2 40,90,220 caps={}\n",
        slips.has(Slip::vertical_fov) ? 75.17818 : 60,
        !is_lit                          ? 0
        : slips.has(Slip::no_brightness) ? 1
                                         : 0.6,
        2 * wide, slips.has(Slip::cylinder_base) ? 2.1 : 1.5, slips.has(Slip::cylinder_base) ? 0.8 : 0, 2.5 * wide,
        slips.has(Slip::no_caps) ? "no" : "yes");
}

Framebuffer students_picture(Slips slips) {
    const Framebuffer lit = reference::draw(scene_from(scene_text(slips)), compared_width, compared_height, 0,
                                            !slips.has(Slip::no_shadows));
    const Framebuffer unlit = slips.has(Slip::shadow_acne) ? reference::draw(scene_from(scene_text(slips, false)),
                                                                             compared_width, compared_height, 0)
                                                           : lit;
    std::mt19937 random(slips.bits.to_ulong());
    Framebuffer picture(compared_width, compared_height);
    for (int y = 0; y < compared_height; ++y) {
        for (int x = 0; x < compared_width; ++x) {
            dvec3 level = levels_of((random() % 2 == 0 ? lit : unlit).row(y)[x]);
            if (slips.has(Slip::gamma)) level = 255.0 * pow(level / 255.0, dvec3(1 / 2.2));
            if (slips.has(Slip::swapped_channels)) std::swap(level.r, level.b);
            picture.row(slips.has(Slip::upside_down) ? compared_height - 1 - y
                                                     : y)[slips.has(Slip::mirrored) ? compared_width - 1 - x : x] =
                Pixel(level.r) << 16 | Pixel(level.g) << 8 | Pixel(level.b);
        }
    }
    return picture;
}

Comparison compared_with(Framebuffer theirs) {
    const Scene scene = scene_from(scene_text({}));
    return compare(Renderer(scene), scene, view_of(scene), std::move(theirs));
}

}  // namespace

TEST_CASE("a correct picture agrees, and no slip is named") {
    const Comparison comparison = compared_with(students_picture({}));
    CHECK(comparison.agreement > 0.998);
    CHECK(comparison.slips.bits.none());
}

TEST_CASE("each slip is named, alone and with any other") {
    for (std::size_t first = 0; first < slip_count; ++first) {
        for (std::size_t second = first; second<slip_count; second += effort> 1 ? 1 : slip_count) {
            Slips slips;
            slips.bits.set(first).set(second);
            if (slips.has(Slip::no_shadows) && slips.has(Slip::shadow_acne)) continue;
            const Comparison comparison = compared_with(students_picture(slips));
            INFO("slips " << first << " and " << second);
            CHECK(comparison.slips.bits == slips.bits);
            CHECK(comparison.agreement_with_slips > 0.97);
        }
    }
}

TEST_CASE("a fault of another kind gets no slip, but the object and a pixel in it") {
    Framebuffer theirs =
        reference::draw(scene_from(scene_text({}) + "sp -2.5,1,0 2.001 40,220,40"), compared_width, compared_height, 0);
    const Comparison comparison = compared_with(theirs);
    CHECK_FALSE(comparison.agrees());
    CHECK(comparison.slips.bits.none());
    CHECK(comparison.worst.object == Id{Id::Kind::object, 1});
    const glm::ivec3 there = levels_of(theirs.row(comparison.worst.pixel.y)[comparison.worst.pixel.x]);
    CHECK(there.g > 2 * there.r);

    const Framebuffer all = side_by_side(comparison);
    REQUIRE(all.width == 3 * compared_width);
    CHECK(coverage(difference_of(comparison), 0) == Approx(100 * comparison.agreement));
    CHECK(std::ranges::equal(all.row(40).first(compared_width), theirs.row(40)));
}
