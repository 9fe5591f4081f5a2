#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <span>
#include <stop_token>

#include "render/gpu/pipelines.hpp"

namespace minirt {

/// A lock that threads get in the order in which they asked, so that a long picture does not starve the window.
class FairMutex {
  public:
    void lock();
    void unlock();

  private:
    std::mutex mutex_;
    std::condition_variable turn_ended_;
    std::uint64_t next_ticket_ = 0;
    std::uint64_t served_ = 0;
};

/// A GPU with its shaders and their working memory. It traces one wave at a time; see wave_records.hpp.
class WaveTracer {
  public:
    /// The one for a device. It is kept for the life of the process, unless it is lost, so its shaders compile once.
    static std::shared_ptr<WaveTracer> of(int index);

    explicit WaveTracer(const PhysicalDevice& physical);

    /// Hold it while using anything else here.
    FairMutex mutex;
    LogicalDevice device;
    Pipelines pipelines;

    /// The most lanes that suit the device.
    std::uint32_t max_lanes() const;

    struct Result {
        std::span<const std::uint32_t> film;  ///< See film.comp. It is empty if the wave was stopped.
        std::chrono::duration<double> longest_round;
    };

    /// `sums` has four floats for each pixel, and is needed only by a Whitted wave that lacks some of the samples.
    Result trace(const FrameData& frame, WaveData wave, const Buffer& heap, const Buffer& sums,
                 const std::stop_token& stop);

  private:
    void reserve(std::uint32_t binding, std::size_t words, Buffer::Place place = Buffer::Place::device);
    void reserve_lanes(const FrameData& frame, const WaveData& wave);

    void start_wave(VkCommandBuffer commands, const FrameData& frame) const;

    /// Returns how many lanes are left.
    std::uint32_t run_rounds(const FrameData& frame, WaveData& wave, std::uint32_t lanes, std::uint32_t rounds);

    std::array<Buffer, binding_count> buffers_;
    Buffer progress_;  ///< The host's copy of the rounds.
};

}  // namespace minirt
