#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "minirt/format/load.hpp"

namespace minirt {

/// Thrown for what ends a load at once, even a lenient one: a limit, bytes that are not text, a file that fails.
struct Refusal {
    std::string message;
    std::size_t offset = std::string::npos;  ///< Of the line at fault, if there is one.
};

/// Collects a file's problems. Only the first few are put into words, so a million of them cost little.
/// `where` is a part of the file's bytes, or has no data for the file as a whole; `say()` makes the message.
class Problems {
  public:
    /// Collects nothing.
    Problems() = default;
    Problems(const std::string& bytes, Strictness strictness) : bytes_(&bytes), strictness_(strictness) {}

    /// Warnings of one `kind` and `subject` are shown once, with a count.
    template <class Say>
    void warn(std::string_view kind, std::string_view subject, std::string_view where, Say say) {
        if (Note* note = add(warnings_, kind, subject, where)) note->message = say();
    }

    /// Errors are shown one by one, but grouped by `subject` in a lenient load.
    template <class Say>
    void fail(std::string_view subject, std::string_view where, Say say) {
        const std::string_view kind = strictness_ == Strictness::lenient ? "error" : "";
        if (Note* note = add(errors_, kind, subject, where)) note->message = say();
    }

    bool has_errors() const { return errors_.total > 0; }

    /// An empty collector for another thread, and taking in what it found.
    Problems fork() const { return {*bytes_, strictness_}; }
    void merge(const Problems& other);

    /// `forgive` turns errors into warnings.
    Report report(const std::string& name, bool forgive) const;
    Report report(const std::string& name, const Refusal& refusal) const;

  private:
    struct Note {
        std::string kind;  ///< Empty for one that stands alone.
        std::string subject;
        std::string message;
        std::size_t offset = 0;
        std::size_t length = 0;
        std::size_t count = 1;
    };

    struct Notes {
        std::vector<Note> kept;
        std::size_t total = 0;

        Note* find(std::string_view kind, std::string_view subject);
        void merge(const Notes& other);
    };

    /// The new note, if it is one that needs a message.
    Note* add(Notes& notes, std::string_view kind, std::string_view subject, std::string_view where);
    void list(const Notes& notes, Severity severity, Report& report) const;

    const std::string* bytes_ = nullptr;
    Strictness strictness_ = Strictness::normal;
    Notes errors_;
    Notes warnings_;
};

}  // namespace minirt
