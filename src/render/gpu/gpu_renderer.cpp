#include "render/gpu_renderer.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>

#include "render/gpu/device_frame.hpp"
#include "render/gpu/heap.hpp"
#include "render/gpu/wave_tracer.hpp"
#include "render/pass_channels.hpp"

namespace minirt {
namespace {

constexpr std::uint32_t block_pixels = pixel_block_side * pixel_block_side;
constexpr std::uint32_t largest_batch = 16;
constexpr std::uint32_t least_lanes = block_pixels * largest_batch;
constexpr std::uint32_t first_lanes = 4 * least_lanes;

/// Calls `use(place in the wave, index in the picture, length)` for each row of a block of the wave's pixels.
template <class Use>
void for_each_run(const RenderContext& context, const WaveData& wave, const Use& use) {
    const std::uint32_t width = context.width;
    const std::uint32_t blocks_across = (width + pixel_block_side - 1) / pixel_block_side;
    tbb::parallel_for(0U, wave.pixel_count / block_pixels, [&](std::uint32_t n) {
        const std::uint32_t block = wave.first_pixel / block_pixels + n;
        const std::uint32_t x = block % blocks_across * pixel_block_side;
        const std::uint32_t top = wave.first_row + block / blocks_across * pixel_block_side;
        for (std::uint32_t row = 0; row < pixel_block_side && top + row < std::uint32_t(context.height); ++row)
            use(n * block_pixels + row * pixel_block_side, std::size_t{top + row} * width + x,
                std::min(pixel_block_side, width - x));
    });
}

/// Leaves some pixels with nothing but their marks. `objects` are one more than their indices, and zero for a miss.
void mark(const RenderContext& context, const std::uint32_t* objects, const std::uint32_t* copies,
          std::span<Pixel> pixels) {
    const View& view = context.view;
    std::ranges::fill(pixels, 0);
    for (std::size_t n = 0; n < pixels.size() && view.marked && !view.is_transparent; ++n) {
        if (n > 0 && objects[n] == objects[n - 1] && copies[n] == copies[n - 1]) {
            pixels[n] = pixels[n - 1];
        } else if (objects[n] != 0 && context.world.is_among(objects[n] - 1, copies[n], *view.marked)) {
            pixels[n] = mark_bit;
        }
    }
}

}  // namespace

/// The world on one device. All but `index` and `tracer` is under the tracer's mutex.
struct GpuRenderer::Resident {
    explicit Resident(int gpu) : index(gpu), tracer(WaveTracer::of(gpu)), heap(tracer->device), frame(heap) {}

    int index;
    std::shared_ptr<WaveTracer> tracer;
    Heap heap;
    DeviceFrame frame;
    const Job* prepared_for = nullptr;
    std::atomic<bool> has_failed = false;            ///< It may then be half uploaded.
    std::atomic<bool> marches = false;               ///< Whether the last job marched every shape, which is far slower.
    std::atomic<std::uint32_t> lanes = first_lanes;  ///< How many make a round short enough, for this world.
};

/// One call's waves.
class GpuRenderer::Job {
  public:
    Job(GpuRenderer& owner, const Kernels& kernels, const RenderContext& context, const PathContext* path)
        : kernels_(kernels), context_(context), path_(path) {
        const int index = gpu_index_of(context.view.device);
        const std::scoped_lock lock(owner.mutex_);
        std::shared_ptr<Resident>& kept = owner.resident_;
        if (kept && (kept->index != index || kept->has_failed || kept->tracer->device.is_lost())) kept = nullptr;
        if (!kept) kept = std::make_shared<Resident>(index);
        if (!kept->marches.exchange(context.marches()) && context.marches()) kept->lanes = first_lanes;
        resident_ = kept;
    }

    /// Traces the samples for each run of the band's pixels, a batch at a time, and gives each film to `use`.
    template <class Use>
    bool trace(Band band, SampleRange samples, const Use& use) {
        const auto blocks_in = [](int pixels) {
            return (std::max(pixels, 0) + pixel_block_side - 1) / pixel_block_side;
        };
        const std::uint32_t pixels =
            blocks_in(context_.width) * blocks_in(std::min(band.end, context_.height) - band.begin) * block_pixels;
        const std::uint32_t batch = std::min<std::uint32_t>(samples.end - samples.begin, largest_batch);
        for (WaveData wave{.first_row = uint(band.begin)}; wave.first_pixel < pixels;
             wave.first_pixel += wave.pixel_count) {
            wave.pixel_count =
                std::min(resident_->lanes / batch / block_pixels * block_pixels, pixels - wave.first_pixel);
            for (wave.first_sample = samples.begin; int(wave.first_sample) < samples.end;
                 wave.first_sample += wave.sample_count) {
                wave.sample_count = std::min(samples.end - wave.first_sample, batch);
                if (!trace_wave(wave, [&](std::span<const std::uint32_t> film) { use(wave, film); })) return false;
            }
        }
        return !context_.stop.stop_requested();
    }

  private:
    // The work is isolated, so that a thread that has the device takes up no other task, which might want it too.
    bool trace_wave(const WaveData& wave, const std::function<void(std::span<const std::uint32_t>)>& use) {
        if (context_.stop.stop_requested()) return false;
        const std::scoped_lock lock(resident_->tracer->mutex);
        return tbb::this_task_arena::isolate([&] {
            prepare(wave);
            const auto result = resident_->tracer->trace(frame_, wave, resident_->heap.buffer(), sums_, context_.stop);
            adapt_lanes(wave.pixel_count * wave.sample_count, result);
            if (result.film.empty()) return false;
            use(result.film);
            return true;
        });
    }

    /// Another job may have had the device since the last wave.
    void prepare(const WaveData& wave) {
        const std::size_t sum_bytes =
            path_ == nullptr && context_.view.samples > int{largest_batch} ? wave.pixel_count * sizeof(glm::vec4) : 0;
        if (sums_.size() < sum_bytes) sums_ = Buffer(resident_->tracer->device, sum_bytes, Buffer::Place::device);
        if (resident_->has_failed) throw GpuError("the scene could not be copied to the GPU");
        if (frame_.width != 0 && resident_->prepared_for == this) return;
        try {
            frame_ = resident_->frame.prepare(kernels_, context_, path_);
        } catch (...) {
            resident_->has_failed = true;
            throw;
        }
        resident_->prepared_for = this;
    }

    void adapt_lanes(std::uint32_t used, const WaveTracer::Result& result) const {
        using namespace std::chrono_literals;
        const std::uint32_t lanes = resident_->lanes;
        if (result.longest_round > 24ms) {
            const auto fitting = static_cast<std::uint32_t>(used * (16ms / result.longest_round));
            resident_->lanes = std::max(std::bit_floor(fitting), least_lanes);
        }
        if (result.longest_round < 8ms && !result.film.empty() && 2 * used > lanes)
            resident_->lanes = std::min(2 * lanes, resident_->tracer->max_lanes());
    }

    const Kernels& kernels_;
    const RenderContext& context_;
    const PathContext* path_;
    std::shared_ptr<Resident> resident_;
    FrameData frame_{};
    Buffer sums_;
};

void GpuRenderer::note_edit(const World& world) {
    if (resident_ && resident_->has_failed) resident_ = nullptr;
    if (resident_) resident_->frame.note_edit(world);
}

std::size_t GpuRenderer::uploaded_bytes() const { return resident_ ? resident_->heap.uploaded_bytes() : 0; }

bool GpuRenderer::render(const Kernels& kernels, const RenderContext& context, Framebuffer& target, Band band) {
    const View& view = context.view;
    const auto write = [&](const WaveData& wave, std::span<const std::uint32_t> film) {
        const bool is_last = int(wave.first_sample + wave.sample_count) == view.samples;
        for_each_run(context, wave, [&](std::uint32_t from, std::size_t to, std::uint32_t count) {
            const std::span pixels(&target.pixels[to], count);
            if (wave.first_sample == 0)
                mark(context, &film[wave.pixel_count + from], &film[2 * wave.pixel_count + from], pixels);
            for (std::uint32_t n = 0; n < count && is_last; ++n) pixels[n] |= film[from + n];
        });
    };
    return Job(*this, kernels, context, nullptr).trace(band, {0, view.samples}, write);
}

bool GpuRenderer::add_samples(const Kernels& kernels, const PathContext& context, RenderPasses& passes,
                              SampleRange samples, Band band) {
    const RenderContext& render = context.render;
    const std::array<Channel*, pass_count> channels = channels_of(passes);
    const auto add_to_means = [&](const WaveData& wave, std::span<const std::uint32_t> film) {
        const auto batch = static_cast<float>(wave.sample_count);
        const float weight = 1 / static_cast<float>(wave.first_sample + wave.sample_count);
        for_each_run(render, wave, [&](std::uint32_t from, std::size_t to, std::uint32_t count) {
            for (std::size_t channel = 0; channel < channels.size(); ++channel) {
                for (std::uint32_t n = 0; n < count && !channels[channel]->empty(); ++n) {
                    float& mean = (*channels[channel])[to + n];
                    const float old = wave.first_sample == 0 ? 0 : mean;
                    mean = old +
                           (std::bit_cast<float>(film[channel * wave.pixel_count + from + n]) - batch * old) * weight;
                }
            }
        });
    };
    // Each batch has waves of its own, so that those of few samples have more pixels.
    Job job(*this, kernels, render, &context);
    for (SampleRange batch{samples.begin, samples.begin}; batch.end < samples.end;) {
        batch = batch_after(batch.end, render.view.samples);
        if (!job.trace(band, batch, add_to_means)) return false;
    }
    return true;
}

}  // namespace minirt
