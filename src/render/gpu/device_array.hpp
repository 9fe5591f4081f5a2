#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace minirt {

class Heap;

/// An array of records in the heap. It keeps a hash of each page of about 4 kB, and uploads only the pages that change.
class DeviceArray {
  public:
    /// Record i becomes `record_at(i)`, which may be called on several threads at once.
    template <class RecordAt>
    void assign(Heap& heap, std::size_t count, const RecordAt& record_at) {
        resize(heap, count, words_in<RecordAt>);
        upload_all(filler(record_at));
    }

    template <class Record>
    void assign(Heap& heap, std::span<const Record> records) {
        assign(heap, records.size(), [&](std::size_t index) { return records[index]; });
    }

    /// The same where only these records may have changed.
    template <class RecordAt>
    void refresh(std::span<const std::uint32_t> indices, const RecordAt& record_at) {
        upload_some(indices, filler(record_at));
    }

    /// How the shaders name it; see records.hpp.
    std::uint32_t first() const { return count_ == 0 ? 0 : first_; }

  private:
    template <class RecordAt>
    static constexpr std::size_t words_in = sizeof(std::invoke_result_t<RecordAt, std::size_t>) / 4;

    /// Writes the records from `begin` up to `end`.
    using Fill = std::function<void(std::size_t begin, std::size_t end, std::uint32_t* words)>;

    template <class RecordAt>
    static Fill filler(const RecordAt& record_at) {
        return [&record_at](std::size_t begin, std::size_t end, std::uint32_t* words) {
            for (; begin < end; ++begin, words += words_in<RecordAt>) {
                const auto record = record_at(begin);
                std::memcpy(words, &record, sizeof record);
            }
        };
    }

    struct Release {
        std::size_t place;
        std::size_t size;
        void operator()(Heap* heap) const;
    };

    std::size_t page_records() const;
    void resize(Heap& heap, std::size_t count, std::size_t record_words);
    void upload_all(const Fill& fill);
    void upload_some(std::span<const std::uint32_t> indices, const Fill& fill);
    void upload_pages(std::span<const std::uint32_t> pages, const Fill& fill);

    std::unique_ptr<Heap, Release> heap_{nullptr, Release{0, 0}};  ///< It owns its range of the heap, not the heap.
    std::uint32_t first_ = 0;
    std::uint32_t record_words_ = 1;
    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
    std::vector<std::size_t> hashes_;
};

/// A kernel's record as a shader reads it. `flags` are its `bool`s, whose padding is part of them there.
template <class Record>
auto words_of(const Record& record, std::initializer_list<const bool*> flags) {
    std::array<std::uint32_t, sizeof(Record) / sizeof(std::uint32_t)> words;
    std::memcpy(words.data(), &record, sizeof record);
    for (const bool* flag : flags) {
        if (flag == nullptr) continue;
        const auto offset = reinterpret_cast<const std::byte*>(flag) - reinterpret_cast<const std::byte*>(&record);
        words[offset / sizeof(std::uint32_t)] = *flag ? 1 : 0;
    }
    return words;
}

}  // namespace minirt
