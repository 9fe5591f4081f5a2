// Intel's Open Image Denoise. The build defines MINIRT_OIDN_LIBRARY as the library's path or name, if it found it.

#include "minirt/render/post.hpp"
#include "render/post/denoisers.hpp"

#ifdef MINIRT_OIDN_LIBRARY

#include <OpenImageDenoise/oidn.h>
#include <dlfcn.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <stdexcept>
#include <string>

#include "render/post/rows.hpp"

/// The library's function of this name.
#define OIDN(name) reinterpret_cast<decltype(&oidn##name)>(dlsym(library(), "oidn" #name))

namespace minirt {
namespace {

/// A picture that would need more is denoised in tiles.
constexpr int max_working_megabytes = 512;

void* library() {
    static void* const handle = dlopen(MINIRT_OIDN_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    return handle;
}

/// One pixel of the library's images.
struct GuidedPixel {
    glm::vec3 colour;
    glm::vec3 albedo;
    glm::vec3 normal;
};

glm::vec3 finite(const glm::vec3& value) { return std::isfinite(value.x + value.y + value.z) ? value : glm::vec3(0); }

/// The network is given dim emission, so that it can smooth the edges of blurred shapes against the sky. Bright
/// emission is kept from it, since it would spread into a halo.
GuidedPixel input_at(const RenderPasses& passes, std::size_t pixel) {
    const glm::vec3 bright = passes.bright_emission[pixel];
    const glm::vec3 dim = finite(passes.emission[pixel] - bright);
    return {finite(passes.colour[pixel] - bright), glm::min(finite(passes.albedo[pixel]) + dim, 1.0F),
            finite(passes.normal[pixel])};
}

glm::vec3 output_at(const RenderPasses& passes, std::size_t pixel, const glm::vec3& denoised) {
    // The sky and what only glows have no noise, and keep their every detail.
    const glm::vec3 emission = finite(passes.emission[pixel]);
    if (passes.colour[pixel] == emission && passes.albedo[pixel] == glm::vec3(0)) return emission;
    return denoised + finite(passes.bright_emission[pixel]);
}

using Device = std::unique_ptr<OIDNDeviceImpl, decltype(&oidnReleaseDevice)>;
using Filter = std::unique_ptr<OIDNFilterImpl, decltype(&oidnReleaseFilter)>;

void throw_if_failed(OIDNDevice device) {
    const char* message = nullptr;
    const OIDNError error = OIDN(GetDeviceError)(device, &message);
    if (error == OIDN_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != OIDN_ERROR_NONE && error != OIDN_ERROR_CANCELLED)
        throw std::runtime_error(std::string("Open Image Denoise failed: ") + message);
}

Device make_device() {
    Device device(OIDN(NewDevice)(OIDN_DEVICE_TYPE_CPU), OIDN(ReleaseDevice));
    throw_if_failed(device.get());
    OIDN(SetDeviceInt)(device.get(), "numThreads", tbb::this_task_arena::max_concurrency());
    OIDN(SetDeviceBool)(device.get(), "setAffinity", false);  // It would pin the threads that it shares with us.
    OIDN(CommitDevice)(device.get());
    throw_if_failed(device.get());
    return device;
}

void run_network(std::vector<GuidedPixel>& input, std::vector<glm::vec3>& output, const FloatImage& size,
                 std::stop_token stop) {
    const Device device = make_device();
    const Filter filter(OIDN(NewFilter)(device.get(), "RT"), OIDN(ReleaseFilter));
    const auto set_image = [&](const char* name, glm::vec3& first, std::size_t stride) {
        OIDN(SetSharedFilterImage)
        (filter.get(), name, &first, OIDN_FORMAT_FLOAT3, size.width, size.height, 0, stride, 0);
    };
    set_image("color", input[0].colour, sizeof(GuidedPixel));
    set_image("albedo", input[0].albedo, sizeof(GuidedPixel));
    set_image("normal", input[0].normal, sizeof(GuidedPixel));
    set_image("output", output[0], sizeof(glm::vec3));
    OIDN(SetFilterBool)(filter.get(), "hdr", true);
    OIDN(SetFilterInt)(filter.get(), "maxMemoryMB", max_working_megabytes);
    const auto goes_on = [](void* token, double /*progress*/) {
        return !static_cast<std::stop_token*>(token)->stop_requested();
    };
    OIDN(SetFilterProgressMonitorFunction)(filter.get(), goes_on, &stop);
    OIDN(CommitFilter)(filter.get());
    throw_if_failed(device.get());
    OIDN(ExecuteFilter)(filter.get());
    throw_if_failed(device.get());
}

}  // namespace

bool has_open_image_denoise() {
    static const bool is_usable = library() != nullptr && OIDN(IsCPUDeviceSupported)();
    return is_usable;
}

bool apply_open_image_denoise(const RenderPasses& passes, Channels3& colour, const std::stop_token& stop) {
    std::vector<GuidedPixel> input(passes.pixel_count());
    std::vector<glm::vec3> output(passes.pixel_count());
    if (!for_each_pixel(passes, stop, [&](std::size_t pixel) { input[pixel] = input_at(passes, pixel); })) return false;
    run_network(input, output, passes, stop);
    return for_each_pixel(passes, stop,
                          [&](std::size_t pixel) { colour.set(pixel, output_at(passes, pixel, output[pixel])); });
}

}  // namespace minirt

#else

namespace minirt {

bool has_open_image_denoise() { return false; }
bool apply_open_image_denoise(const RenderPasses&, Channels3&, const std::stop_token&) { return false; }

}  // namespace minirt

#endif
