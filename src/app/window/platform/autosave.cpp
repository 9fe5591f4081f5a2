#include "app/window/platform/autosave.hpp"

#include <algorithm>
#include <exception>

namespace minirt {
namespace {

/// A copy that cannot be removed does no harm beyond being offered again.
void try_to_remove(const std::shared_ptr<RecoveryCopy>& copy) {
    try {
        if (copy) copy->remove();
    } catch (const std::filesystem::filesystem_error&) {
        return;
    }
}

}  // namespace

bool Autosave::is_due(std::size_t revision, Time time) {
    writer_.deliver();
    revision_ = revision;
    due_ = written_ == revision ? never : std::min(due_, time + delay);
    return time >= due_ && !writer_.busy();
}

void Autosave::write(const Origin& origin, std::function<std::string()> text,
                     std::shared_ptr<RecoveryCopy> superseded) {
    written_ = revision_;
    due_ = never;
    has_copy_ = true;
    writer_.post([this, origin, text = std::move(text),
                  superseded = std::move(superseded)](const std::stop_token&) mutable -> Worker::Sequel {
        try {
            store(origin, text());
            try_to_remove(std::exchange(superseded, nullptr));
            return [this] { is_failing_ = false; };
        } catch (const std::exception& error) {
            return [this, why = std::string(error.what())] { note_failure(why); };
        }
    });
}

void Autosave::remove(std::shared_ptr<RecoveryCopy> other) {
    writer_.deliver();
    written_.reset();
    due_ = never;
    if (!std::exchange(has_copy_, false) && !other) return;
    writer_.post([this, other = std::move(other)](const std::stop_token&) mutable -> Worker::Sequel {
        try_to_remove(std::exchange(copy_, nullptr));
        try_to_remove(std::exchange(other, nullptr));
        return [] {};
    });
}

/// A copy's origin never changes, so another origin takes a new copy. The old one stays until that is complete.
void Autosave::store(const Origin& origin, const std::string& text) {
    std::error_code unreadable;
    if (copy_ && copy_->origin() == origin && exists(copy_->file(), unreadable)) return copy_->write(text);
    const std::shared_ptr<RecoveryCopy> fresh = RecoveryCopy::create(origin);
    try {
        fresh->write(text);
    } catch (const std::runtime_error&) {
        try_to_remove(fresh);
        throw;
    }
    try_to_remove(std::exchange(copy_, fresh));
}

void Autosave::note_failure(const std::string& why) {
    written_.reset();
    if (!std::exchange(is_failing_, true)) failure_ = why;
}

}  // namespace minirt
