#include "render/gpu/wave_tracer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "render/gpu/device_array.hpp"
#include "render/pass_channels.hpp"

namespace minirt {
namespace {

using std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t word_bytes = sizeof(std::uint32_t);

std::uint32_t workgroups_for(std::uint32_t invocations) { return (invocations + workgroup_size - 1) / workgroup_size; }

std::size_t channel_count(const FrameData& frame) {
    return frame.traces_paths != 0 ? pass_count : whitted_channel_count;
}

/// In order. The integrator is the last.
std::vector<Shader> shaders_of_round(const FrameData& frame) {
    std::vector<Shader> shaders{Shader::intersect, Shader::surface};
    if (frame.world.has_overlapping_glass != 0 || frame.world.has_cutters != 0) shaders.push_back(Shader::solids);
    shaders.push_back(frame.traces_paths != 0 ? Shader::path : Shader::whitted);
    return shaders;
}

void check_failures(std::uint32_t failures) {
    if ((failures & failure_record_size) != 0)
        throw std::logic_error("a shader's record has outgrown wave_records.hpp");
    if ((failures & failure_loop_limit) != 0)
        throw GpuError("the GPU's driver gave up on a ray, as a software device does after 65,535 steps");
}

}  // namespace

void FairMutex::lock() {
    std::unique_lock lock(mutex_);
    turn_ended_.wait(lock, [this, ticket = next_ticket_++] { return served_ == ticket; });
}

void FairMutex::unlock() {
    const std::scoped_lock lock(mutex_);
    ++served_;
    turn_ended_.notify_all();
}

std::shared_ptr<WaveTracer> WaveTracer::of(int index) {
    static std::mutex opening;
    static auto& open = *new std::map<int, std::shared_ptr<WaveTracer>>;  // Never destroyed, as `vk()` is not.
    const std::scoped_lock lock(opening);
    std::shared_ptr<WaveTracer>& tracer = open[index];
    if (!tracer || tracer->device.is_lost()) tracer = std::make_shared<WaveTracer>(vk().devices[index]);
    return tracer;
}

WaveTracer::WaveTracer(const PhysicalDevice& physical) : device(physical), pipelines(device) {}

std::uint32_t WaveTracer::max_lanes() const {
    const PhysicalDevice& physical = device.physical();
    if (physical.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return 1U << 13;
    // A lane takes up to 1.6 kB, of which under 1 kB is in any one buffer. Together they get a quarter of the memory.
    const std::uint64_t fitting = std::min<std::uint64_t>(physical.properties.limits.maxStorageBufferRange / 1024,
                                                          physical.memory_bytes / 4 / 1600);
    const bool is_discrete = physical.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    return std::clamp<std::uint64_t>(std::bit_floor(fitting), 1U << 13, is_discrete ? 1U << 20 : 1U << 17);
}

void WaveTracer::reserve(std::uint32_t binding, std::size_t words, Buffer::Place place) {
    if (buffers_[binding].size() >= words * word_bytes) return;
    buffers_[binding] = {};
    buffers_[binding] = Buffer(device, words * word_bytes, place);
}

void WaveTracer::reserve_lanes(const FrameData& frame, const WaveData& wave) {
    const std::size_t lanes = std::size_t{wave.pixel_count} * wave.sample_count;
    if (progress_.size() == 0) progress_ = Buffer(device, sizeof(RoundsData), Buffer::Place::host);
    reserve(binding_frame, sizeof(FrameData) / word_bytes);
    reserve(binding_rounds, sizeof(RoundsData) / word_bytes);
    reserve(binding_film, wave.pixel_count * channel_count(frame), Buffer::Place::host);
    reserve(binding_queues, 2 * lanes);
    reserve(binding_queries, lanes * query_words);
    reserve(binding_hits, lanes * hit_words);
    reserve(binding_surfaces, lanes * surface_words);
    reserve(binding_states, lanes * state_words);
    reserve(binding_branches, frame.traces_paths != 0
                                  ? branch_words
                                  : lanes * branch_words * (frame.world.has_glass != 0 ? max_branches : 1));
    reserve(binding_samples, lanes * channel_count(frame));
    reserve(binding_sums, 4);
}

void WaveTracer::start_wave(VkCommandBuffer commands, const FrameData& frame) const {
    const auto words = words_of(frame, {&frame.environment.is_mirrored, &frame.path.sky.is_mirrored});
    vk().CmdUpdateBuffer(commands, buffers_[binding_frame].handle(), 0, sizeof frame, words.data());
    vk().CmdFillBuffer(commands, buffers_[binding_samples].handle(), 0, VK_WHOLE_SIZE, 0);
}

std::uint32_t WaveTracer::run_rounds(const FrameData& frame, WaveData& wave, std::uint32_t lanes,
                                     std::uint32_t rounds) {
    const std::vector<Shader> shaders = shaders_of_round(frame);
    RoundsData progress{.two = 2};
    std::ranges::fill(progress.rounds, RoundData{0, 1, 1, 0});
    progress.rounds[0] = {workgroups_for(lanes), 1, 1, lanes};
    VkBuffer counts = buffers_[binding_rounds].handle();
    device.submit([&](VkCommandBuffer commands) {
        vk().CmdUpdateBuffer(commands, counts, 0, sizeof progress, &progress);
        if (wave.is_start != 0) start_wave(commands, frame);
        for (wave.round_index = 0; wave.round_index < rounds; ++wave.round_index) {
            for (const Shader shader : std::span(shaders).last(wave.is_start != 0 ? 1 : shaders.size())) {
                add_barrier(commands);
                pipelines.use(commands, shader, wave);
                vk().CmdDispatchIndirect(commands, counts, wave.round_index * sizeof(RoundData));
            }
            wave.queue = 1 - wave.queue;
            wave.is_start = 0;
        }
        add_barrier(commands);
        const VkBufferCopy all{0, 0, sizeof progress};
        vk().CmdCopyBuffer(commands, counts, progress_.handle(), 1, &all);
    });
    std::memcpy(&progress, progress_.data(), sizeof progress);
    check_failures(progress.failures);
    return progress.rounds[rounds].lane_count;
}

WaveTracer::Result WaveTracer::trace(const FrameData& frame, WaveData wave, const Buffer& heap, const Buffer& sums,
                                     const std::stop_token& stop) {
    for (const Shader shader : shaders_of_round(frame)) {
        if (stop.stop_requested()) return {};
        pipelines.compile(shader);
    }
    pipelines.compile(Shader::film);
    reserve_lanes(frame, wave);
    std::array<const Buffer*, binding_count> bound{};
    std::ranges::transform(buffers_, bound.begin(), [](const Buffer& buffer) { return &buffer; });
    bound[binding_heap] = &heap;
    if (sums.size() > 0) bound[binding_sums] = &sums;
    pipelines.bind(bound);

    // Later rounds have fewer lanes, so more of them fit in a submission that is short enough for a desktop.
    Result result{};
    wave.is_start = 1;
    for (std::uint32_t lanes = wave.pixel_count * wave.sample_count, rounds = 2; lanes > 0;) {
        if (stop.stop_requested()) return result;
        const std::uint32_t traced = rounds - wave.is_start;  // The first round only makes the camera's rays.
        const steady_clock::time_point start = steady_clock::now();
        lanes = run_rounds(frame, wave, lanes, rounds);
        const std::chrono::duration<double> taken = steady_clock::now() - start;
        result.longest_round = std::max(result.longest_round, taken / traced);
        if (taken < 4ms) rounds = std::min((taken < 1ms ? 8 : 2) * rounds, max_rounds);
        if (taken > 16ms) rounds = std::max(rounds / 2, 1U);
    }
    device.submit([&](VkCommandBuffer commands) {
        pipelines.use(commands, Shader::film, wave);
        vk().CmdDispatch(commands, workgroups_for(wave.pixel_count), 1, 1);
    });
    result.film = {static_cast<const std::uint32_t*>(buffers_[binding_film].data()),
                   wave.pixel_count * channel_count(frame)};
    return result;
}

}  // namespace minirt
