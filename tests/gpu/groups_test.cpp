#include "gpu/devices.hpp"
#include "minirt/scene/element.hpp"
#include "render/random_groups.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

const std::string lit_stage = "C 2,4,9 @0,0,0 55\nA 0.2 255,255,255\nL 9,14,6 0.8\npl 0,-4,0 0,1,0 200,200,200\n";

std::string random_groups(int seed, bool cuts, const std::vector<std::string>& materials) {
    RandomGroups groups(seed);
    groups.materials = materials;
    const std::string first = groups.group(3, cuts);
    return lit_stage + first + groups.group(2, cuts);
}

}  // namespace

TEST_CASE("the GPU draws random groups and copies") {
    for (int seed = 0; seed < 4; ++seed)
        check_like_cpu(
            random_groups(seed, false, {"", "reflect=F", "checker=C", "transmit=F", seed < 2 ? "" : "lamp=0.1"}),
            {64, 48, 1, 6});
}

TEST_CASE("the GPU draws random trees of cuts") {
    for (int seed = 0; seed < 8; ++seed)
        check_like_cpu(random_groups(seed, true, {"", "reflect=F", "checker=C"}), {64, 48});
    for (int seed = 8; seed < 12; ++seed)
        check_like_cpu(random_groups(seed, true, {"", "transmit=F", "transmit=1"}), {64, 48, 1, 6});
    check_like_cpu(random_groups(12, true, {""}), {.width = 64, .height = 48, .mode = DisplayMode::march}, 99);
}

TEST_CASE("the GPU's paths go through groups and cuts") {
    for (int seed = 0; seed < 2; ++seed) {
        const Scene scene = scene_from(random_groups(seed, seed == 1, {"", "transmit=1", "emit=3"}));
        check_paths_like_cpu(Renderer(scene), path_view_of(scene, {.samples = 8, .depth = 4}));
    }
}

TEST_CASE("on the GPU, a flush cut leaves no skin, and a mesh can be cut") {
    const std::string block =
        lit_stage + "group g 0,0,0 0,1,0 spin=20\nbox 0,0,0 0,1,0 5 2 5 200,60,60 in=g\n" +
        "cy 0,0.5,0 0,1,0 3 1 60,200,60 in=g role=cut\nbox 2,0,2 0,1,0 1 2 1 60,60,200 in=g role=cut\n";
    check_like_cpu(block, {}, 99.9);
    check_like_cpu(block, {.mode = DisplayMode::march});
    for (const char* look : {"", "transmit=0.8"}) {
        check_like_cpu(with_mesh(fmt::format(
                           "{}group g 0,0,0 0,1,0 scale=1,1.3,1\nmesh 0,0,0 0,1,0 2.5 200,200,60 file=m.obj in=g {}\n"
                           "sp 1,1,1.5 3 60,60,200 in=g role=cut {}\n",
                           lit_stage, look, look)),
                       {64, 48, 1, 6});
    }
}

TEST_CASE("the GPU draws groups that are nested as deeply as they may be, and follows their edits") {
    std::string text = lit_stage + "group g0 -3,0,0 0,1,0 scale=1,1.1,1\n";
    for (int n = 0; n < 16; ++n) {
        if (n > 0) text += fmt::format("group g{} 0.4,0,0 0,1,0.1 scale=1,1.02,0.98 in=g{}\n", n, n - 1);
        text += fmt::format("sp 0,0,0 1.5 200,{},60 in=g{}\nsp 0,0.5,0.5 0.6 9,9,200 in=g{} role=cut\n", 15 * n, n, n);
    }
    Scene scene = with_mesh(text + "mesh 1,0,0 0,1,0 1 200,200,200 file=m.obj in=g15\n");
    Renderer renderer(scene);
    check_like_cpu(renderer, view_of(scene), {64, 48});
    const Id id{Id::Kind::group, 7};
    Group group = std::get<Group>(*get_element(scene, id));
    group.pose.position.y = 2;
    set_element(scene, id, group);
    renderer.update(scene, {&id, 1});
    check_like_cpu(renderer, view_of(scene), {64, 48});
}

TEST_CASE("the GPU marks a copy, and not its group") {
    const Scene scene = scene_from(lit_stage + "group g -3,0,0 0,1,0\nsp 0,0,0 2 200,60,60 in=g\ncopy g 0,0,0 0,1,0\n" +
                                   "copy g 3,0,0 0,1,0 scale=1,2,1\n");
    const Renderer renderer(scene);
    for (const Id id : {Id{Id::Kind::group, 0}, Id{Id::Kind::copy, 0}, Id{Id::Kind::copy, 1}}) {
        View view = view_of(scene);
        view.marked = marking({id});
        const auto marked_pixels = [&](const View& drawn) {
            return std::ranges::count_if(picture_of(renderer, drawn).pixels,
                                         [](Pixel pixel) { return (pixel & mark_bit) != 0; });
        };
        CHECK(marked_pixels(view) > 100);
        CHECK(std::abs(marked_pixels(on_gpu(view)) - marked_pixels(view)) <= 2);
    }
}
