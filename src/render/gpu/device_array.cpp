#include "render/gpu/device_array.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <string_view>

#include "render/bvh/large_vector.hpp"
#include "render/gpu/heap.hpp"

namespace minirt {

void DeviceArray::Release::operator()(Heap* heap) const { heap->release(place, size); }

std::size_t DeviceArray::page_records() const { return std::max(1024 / record_words_, 1U); }

void DeviceArray::resize(Heap& heap, std::size_t count, std::size_t record_words) {
    record_words_ = record_words;
    if (count > capacity_) {
        // With room to spare, so that adding a few things does not move it.
        const std::size_t capacity = count + count / (capacity_ == 0 ? 64 : 4) + 4;
        const std::size_t size = (capacity + 1) * record_words;
        heap_.reset();
        hashes_.clear();
        const std::size_t place = heap.allocate(size);
        heap_ = {&heap, Release{place, size}};
        first_ = (place + record_words - 1) / record_words;
        capacity_ = capacity;
    }
    count_ = count;
    hashes_.resize((count + page_records() - 1) / page_records());
}

void DeviceArray::upload_all(const Fill& fill) {
    std::vector<std::uint32_t> pages(hashes_.size());
    std::iota(pages.begin(), pages.end(), 0);
    upload_pages(pages, fill);
}

void DeviceArray::upload_some(std::span<const std::uint32_t> indices, const Fill& fill) {
    std::vector<std::uint32_t> pages;
    for (const std::uint32_t index : indices) pages.push_back(index / page_records());
    std::ranges::sort(pages);
    pages.erase(std::unique(pages.begin(), pages.end()), pages.end());
    upload_pages(pages, fill);
}

void DeviceArray::upload_pages(std::span<const std::uint32_t> pages, const Fill& fill) {
    constexpr std::size_t pages_at_once = 512;
    const std::size_t page_words = page_records() * record_words_;
    LargeVector<std::uint32_t> scratch(std::min(pages.size(), pages_at_once) * page_words);
    std::vector<std::span<const std::uint32_t>> changed;
    for (; !pages.empty(); pages = pages.subspan(changed.size())) {
        changed.assign(std::min(pages.size(), pages_at_once), {});
        tbb::parallel_for(std::size_t{0}, changed.size(), [&](std::size_t n) {
            const std::size_t begin = pages[n] * page_records();
            const std::size_t end = std::min(begin + page_records(), count_);
            const std::span words(&scratch[n * page_words], (end - begin) * record_words_);
            fill(begin, end, words.data());
            const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
            const std::size_t hash = std::hash<std::string_view>()(bytes) | 1;  // Zero is for a page not yet uploaded.
            if (std::exchange(hashes_[pages[n]], hash) != hash) changed[n] = words;
        });
        for (std::size_t n = 0; n < changed.size(); ++n) {
            if (!changed[n].empty())
                heap_->write(std::size_t{first_} * record_words_ + pages[n] * page_words, changed[n]);
        }
    }
}

}  // namespace minirt
