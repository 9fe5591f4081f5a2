// The benchmark's peer: one whole frame on Embree, used as a performance engineer would use it. It has a high-quality
// BVH and vectorised ray set-up, planes and shading, and it tries each way of calling Embree and keeps the fastest.
#include <omp.h>
#include <pmmintrin.h>

#include <cstdio>

#include "packet.hpp"

template <int lanes, int bounces>
static void render(const Scene& scene, RTCScene world, Mode primary, Mode secondary, int width, int height,
                   unsigned* pixels) {
    const PixelGrid grid(scene, width, height);
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < height; y += lanes / 4) {
        [&]() __attribute__((flatten)) {
            _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
            _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
            Rays<lanes> rays{}, shadows{};
            EACH rays.ray.mask[i] = shadows.ray.mask[i] = -1;
            alignas(64) int alive[lanes], lit[lanes];
            Packet<lanes, bounces> packet{scene, rays, shadows, alive, lit};
            for (int x = 0; x < width; x += 4) {
                packet.aim(grid.corner, grid.right, grid.down, x, y);
                for (int depth = 0; depth <= bounces; ++depth) {
                    packet.intersect_planes();
                    trace<false, lanes>(world, depth ? secondary : primary, alive, rays);
                    packet.fetch_colours();
                    if (packet.aim_at_light()) {
                        packet.shade_by_planes();
                        trace<true, lanes>(world, secondary, lit, shadows);
                    }
                    if (!packet.add_light()) break;
                }
                packet.store(pixels, width, x, y);
            }
        }
        ();
    }
}

int main(int argc, char** argv) {
    if (argc < 5) return std::fputs("usage: embree_frame SCENE WIDTH HEIGHT FRAMES [OUT.ppm]\n", stderr), 2;
    const int width = std::stoi(argv[2]), height = std::stoi(argv[3]), frames = std::stoi(argv[4]);
    if (width % 4 || height % 4) return std::fputs("sizes must be multiples of 4\n", stderr), 2;
    const Scene scene = read_scene(argv[1]);
#ifdef __AVX512F__
    RTCDevice device = rtcNewDevice(nullptr);
#else
    RTCDevice device = rtcNewDevice("max_isa=avx2");
#endif
    const RTCScene worlds[] = {build(device, scene, RTC_BUILD_QUALITY_HIGH, false),
                               build(device, scene, RTC_BUILD_QUALITY_HIGH, true)};
    const double build_ms = timed_build(device, scene);

    struct Way {
        bool user;
        int lanes;
        Mode primary, secondary;
    };
    std::vector<unsigned> pixels(size_t(width) * height);
    auto frame = [&](Way way, int runs = 1) {
        const auto draw = scene.mirrors ? (way.lanes == 8 ? render<8, 8> : render<16, 8>)
                                        : (way.lanes == 8 ? render<8, 0> : render<16, 0>);
        return median_ms(
            runs, [&] { draw(scene, worlds[way.user], way.primary, way.secondary, width, height, pixels.data()); });
    };
    Way best{false, 8, single, single};
    double best_ms = frame(best);
    for (const bool user : {false, true})
        for (const int lanes : {8, 16})
            for (const Mode secondary : {packet, coherent})
                if (const double ms = frame({user, lanes, coherent, secondary}); ms < best_ms)
                    best = {user, lanes, coherent, secondary}, best_ms = ms;
    const double frame_ms = frame(best, frames);
    const char* names[] = {"single", "packet", "coherent"};
    std::printf("{\"embree\": \"%s\", \"way\": \"%s, %d lanes, %s + %s\", \"build_ms\": %.2f, \"frame_ms\": %.2f}\n",
                RTC_VERSION_STRING, best.user ? "user geometry" : "own primitives", best.lanes, names[best.primary],
                names[best.secondary], build_ms, frame_ms);
    if (argc > 5) {
        std::ofstream out(argv[5], std::ios::binary);
        out << "P6\n" << width << ' ' << height << "\n255\n";
        for (const unsigned pixel : pixels) out.write(reinterpret_cast<const char*>(&pixel), 3);
    }
}
