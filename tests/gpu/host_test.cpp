#include <dlfcn.h>

#include <future>

#include "gpu/devices.hpp"
#include "minirt/scene/element.hpp"
#include "render/gpu/wave_tracer.hpp"
#include "render/gpu_renderer.hpp"
#include "render/random_scene.hpp"

using namespace minirt;
using namespace minirt::testing;

namespace {

/// Puts another function in the place of one of Vulkan's, for a while.
template <class Function>
class Replaced {
  public:
    Replaced(Function& function, Function other) : function_(function), own_(std::exchange(function, other)) {}
    Replaced(const Replaced&) = delete;
    Replaced& operator=(const Replaced&) = delete;
    ~Replaced() { function_ = own_; }

  private:
    Function& function_;
    Function own_;
};

std::string gpu_error_of(const std::function<void()>& act) {
    try {
        act();
    } catch (const GpuError& error) {
        return error.what();
    }
    return "";
}

}  // namespace

TEST_CASE("every shader compiles", "[compile]") {
    const std::shared_ptr<WaveTracer> tracer = WaveTracer::of(0);
    for (std::size_t n = 0; n < shader_count; ++n) CHECK_NOTHROW(tracer->pipelines.compile(static_cast<Shader>(n)));
}

TEST_CASE("the validation layers watch these tests") {
    REQUIRE(list_gpus().at(gpu_index_of({.is_gpu = true})).problem.empty());
    CHECK(dlopen("libVkLayer_khronos_validation.so", RTLD_NOW | RTLD_NOLOAD) != nullptr);
}

TEST_CASE("plain gpu prefers real hardware that can be used") {
    const std::vector<PhysicalDevice> real = vk().devices;
    vk().devices.assign(4, real[0]);
    vk().devices[1].properties.deviceType = vk().devices[3].properties.deviceType =
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    vk().devices[1].info.problem = "it is too old";
    vk().devices[2].properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    CHECK(gpu_index_of({true}) == 3);
    CHECK(gpu_index_of({true, 0}) == 0);
    CHECK(gpu_error_of([] { gpu_index_of({true, 1}); }).ends_with("cannot be used: it is too old"));
    CHECK(gpu_error_of([] { gpu_index_of({true, 4}); }).starts_with("there is no gpu:4"));
    vk().devices = real;
}

TEST_CASE("the GPU's pictures depend on neither bands, ranges of samples, nor other threads' pictures") {
    const Scene scene = scene_from(RandomScene(1).scene(15, analytic_shapes, 3, {"", "reflect=F"}));
    const Renderer renderer(scene);
    const Shot shot{21, 150, 18};
    const View view = on_gpu(view_of(scene, shot));
    View paths = on_gpu(path_view_of(scene, {.samples = 9}));
    paths.camera.position *= 0.3;
    const Framebuffer whole = picture_of(renderer, view, shot);
    const RenderPasses all = passes_of(renderer, paths, 9, 70);

    auto in_bands = std::async(std::launch::async, [&] {
        Framebuffer picture(shot.width, shot.height);
        for (const int row : {128, 0, 64}) renderer.render(view, picture, {row, row + 64});
        return picture;
    });
    RenderPasses in_parts = renderer.make_passes(paths, 9, 70);
    for (const SampleRange range : {SampleRange{0, 2}, {2, 8}, {8, 9}}) {
        for (const int row : {0, 64}) renderer.add_samples(paths, in_parts, range, {row, row + 64});
    }
    CHECK((in_bands.get() == whole));
    CHECK((in_parts == all));
}

TEST_CASE("the GPU follows edits and the camera") {
    RandomScene random(2);
    const std::vector<std::string> looks{"", "reflect=F", "transmit=F", "texture=t.ppm"};
    std::vector<std::string> shapes = analytic_shapes;
    shapes.emplace_back("mesh P D S C file=m.obj smooth=A");
    Scene scene = with_texture(random.scene(40, shapes, 3, looks), 16, 12, speckles(false));
    const Scene first = scene;
    Renderer renderer(scene);
    View view = view_of(scene);
    for (int step = 0; step < 8; ++step) {
        check_like_cpu(renderer, view, {48, 32});
        for (int n = 0; n < 10; ++n) {
            const Id id{Id::Kind::object, std::uint32_t(random.between(1, double(scene.objects.size()) + 0.9))};
            std::optional<Element> other = get_element(first, {Id::Kind::object, std::uint32_t(random.between(1, 41))});
            std::get<Body>(*other).object.spin = random.between(0, 90);
            if (auto* mesh = std::get_if<Mesh>(&std::get<Body>(*other).object.shape))
                mesh->smooth = random.between(0, 60);
            set_element(scene, id, n % 3 == 0 ? std::nullopt : other);
            renderer.update(scene, {&id, 1});
        }
        view.camera.position *= 0.8;
    }
}

TEST_CASE("an edit uploads a few pages, and a still scene nothing") {
    Scene scene = with_texture(RandomScene(3).scene(20000, {"sp P S C", "cy P D S S C"}, 0.05) +
                                   "mesh 0,0,0 0,1,0 1 9,9,9 file=m.obj texture=t.ppm",
                               256, 256, speckles(false));
    World world(scene, current_kernels().bvh_width);
    GpuRenderer gpu;
    const auto bytes_for_picture = [&] {
        const std::size_t before = gpu.uploaded_bytes();
        Framebuffer picture(8, 8);
        gpu.render(current_kernels(), RenderContext(world, on_gpu(view_of(scene)), 8, 8), picture, {});
        return gpu.uploaded_bytes() - before;
    };
    CHECK(bytes_for_picture() > 3'000'000);
    CHECK(bytes_for_picture() == 0);
    const Id id{Id::Kind::object, 5000};
    set_element(scene, id, Body{{Sphere{{1, 2, 3}}}});
    world.update(scene, {&id, 1});
    gpu.note_edit(world);
    const std::size_t for_edit = bytes_for_picture();
    CHECK(for_edit > 0);
    CHECK(for_edit < 100'000);
}

TEST_CASE("a stopped picture makes no further submission") {
    static std::stop_source stop;
    static int submissions = 0;
    static const PFN_vkQueueWaitIdle wait = vk().QueueWaitIdle;
    const Scene scene = scene_from(RandomScene(1).scene(15));
    const Renderer renderer(scene);
    const View view = on_gpu(view_of(scene, {.samples = 4096}));
    const Replaced<PFN_vkQueueWaitIdle> counting(vk().QueueWaitIdle, [](VkQueue queue) {
        if (++submissions == 2) stop.request_stop();
        return wait(queue);
    });
    Framebuffer picture(1920, 1080);
    CHECK_FALSE(renderer.render(view, picture, {}, stop.get_token()));
    CHECK(submissions == 2);
}

TEST_CASE("too little memory and a lost device are errors, after which both devices can draw") {
    const Scene scene = scene_from(RandomScene(1).scene(15));
    const Renderer renderer(scene);
    const auto draw = [&] {
        Framebuffer picture(8, 8);
        renderer.render(on_gpu(view_of(scene)), picture);
    };
    {
        const Replaced<PFN_vkAllocateMemory> full(vk().AllocateMemory,
                                                  [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; });
        CHECK(gpu_error_of(draw) == "the GPU has too little memory for this scene");
    }
    check_like_cpu(renderer, view_of(scene));

    // A device of its own, so that the other tests need not compile the shaders again.
    LogicalDevice device(vk().devices[0]);
    const Replaced<PFN_vkQueueSubmit> lost(vk().QueueSubmit, [](auto...) { return VK_ERROR_DEVICE_LOST; });
    CHECK(gpu_error_of([&] { device.submit([](VkCommandBuffer) {}); }).starts_with("the GPU was lost"));
    CHECK(device.is_lost());
    CHECK(gpu_error_of([&] {
              const Buffer huge(device, std::size_t{5} << 30, Buffer::Place::device);
          }).ends_with("too little memory for this scene"));
}
