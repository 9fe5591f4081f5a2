#include "minirt/image/atomic_file.hpp"

#include <fmt/format.h>

#include <optional>
#include <random>

#include "image/file_metadata.hpp"
#include "minirt/image/deferred_signals.hpp"
#include "minirt/platform/system.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

fs::path parent_folder(const fs::path& file) { return file.parent_path() / "."; }

void rename_and_sync(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    // A folder may be writable and not readable, and some file systems cannot sync one.
    const Descriptor folder = Descriptor::try_open(parent_folder(to), O_RDONLY | O_DIRECTORY);
    if (folder.is_open() && ::fsync(folder.number()) != 0 && errno != EINVAL) throw_errno();
}

/// A hidden name beside `target`. Whatever has it is removed at the end, and signals wait until then.
class TemporaryName {
  public:
    explicit TemporaryName(const fs::path& target)
        : path_(target.parent_path() / fmt::format(".minirt-{:08x}.tmp", std::random_device{}())) {}
    TemporaryName(const TemporaryName&) = delete;
    TemporaryName& operator=(const TemporaryName&) = delete;
    ~TemporaryName() { ::unlink(path_.c_str()); }

    const fs::path& path() const { return path_; }

  private:
    DeferredSignals signals_;
    fs::path path_;
};

/// The file that will take `target`'s place. Where the file system allows, it has no name until it is complete, so
/// that not even SIGKILL or a power cut leaves it behind.
class Draft {
  public:
    Draft(const fs::path& target, mode_t mode)
        : target_(target), file_(try_open_unnamed_file(parent_folder(target), mode)) {
        if (!file_.is_open()) file_ = Descriptor::open(name_.emplace(target).path(), O_WRONLY | O_CREAT | O_EXCL, mode);
    }

    const Descriptor& file() const { return file_; }

    /// Gives it the target's name.
    void commit() {
        if (!name_) name_unnamed_file(file_, name_.emplace(target_).path());
        rename_and_sync(name_->path(), target_);
    }

  private:
    fs::path target_;
    std::optional<TemporaryName> name_;
    Descriptor file_;
};

/// Puts `bytes` into the old file itself, which keeps its other names and all its metadata. That cannot be atomic, so
/// the finished draft stands in under the target's name meanwhile.
void overwrite_in_place(const fs::path& target, Draft& draft, std::string_view bytes) {
    const Descriptor old = Descriptor::open(target, O_WRONLY);
    reserve_space(old, bytes.size());  // A full disk is then found before the first byte has changed.
    const TemporaryName aside(target);
    if (::link(target.c_str(), aside.path().c_str()) != 0) {
        // A file system without hard links has little metadata to lose either.
        if ((errno != EPERM && errno != EOPNOTSUPP && errno != ENOSYS) || fs::hard_link_count(target) > 1)
            throw_errno();
        return draft.commit();
    }
    draft.commit();
    old.write(bytes);
    checked(::ftruncate(old.number(), static_cast<off_t>(bytes.size())));
    old.sync();
    rename_and_sync(aside.path(), target);
}

void write_regular_file(const fs::path& target, std::string_view bytes) {
    const bool replacing = fs::exists(target);
    Draft draft(target, replacing ? 0600 : 0666);
    draft.file().write(bytes);
    const bool rename_is_enough =
        !replacing || (copy_metadata(target, draft.file()) && fs::hard_link_count(target) == 1);
    draft.file().sync();
    rename_is_enough ? draft.commit() : overwrite_in_place(target, draft, bytes);
}

void check_permissions(const fs::path& file) {
    const fs::file_status status = fs::status(file);
    if (fs::is_directory(status)) throw std::system_error(EISDIR, std::generic_category());
    // A rename would replace a read-only file, which its owner meant to protect.
    if (fs::exists(status)) checked(::access(file.c_str(), W_OK));
    if (!fs::is_other(status)) checked(::access(parent_folder(behind_links(file)).c_str(), W_OK));
}

template <class Work>
void naming_failures(const fs::path& file, const Work& work) {
    try {
        work();
    } catch (const std::system_error& error) {
        throw std::runtime_error(fmt::format("cannot write {}: {}", file.string(), error.code().message()));
    }
}

}  // namespace

fs::path behind_links(fs::path file) {
    // Asking for the status of the whole chain fails on a loop.
    std::error_code error;
    while (fs::status_known(fs::status(file, error)) && fs::is_symlink(file, error))
        file = file.parent_path() / fs::read_symlink(file);
    return file;
}

void require_writable(const fs::path& file) {
    naming_failures(file, [&] { check_permissions(file); });
}

void write_atomically(const fs::path& file, std::string_view bytes) {
    naming_failures(file, [&] {
        check_permissions(file);
        if (fs::is_other(file)) return Descriptor::open(file, O_WRONLY).write(bytes);
        write_regular_file(behind_links(file), bytes);
    });
}

}  // namespace minirt
