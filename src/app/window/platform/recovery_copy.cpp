#include "app/window/platform/recovery_copy.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "app/window/platform/file_names.hpp"
#include "minirt/image/atomic_file.hpp"

namespace minirt {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_marker = ".recovery-";

/// Two paths and a number, with a zero byte after each path, since a path can hold any other.
void write_origin(const fs::path& copy, const Origin& origin) {
    write_atomically(copy / "origin", fmt::format("{1}{0}{2}{0}{3}\n", '\0', origin.scene.string(),
                                                  origin.folder.string(), origin.fingerprint));
}

std::optional<Origin> read_origin(const fs::path& copy) {
    std::error_code unreadable;
    if (!is_regular_file(copy / "origin", unreadable)) return std::nullopt;
    std::ifstream in(copy / "origin");
    std::string scene;
    std::string folder;
    std::size_t fingerprint = 0;
    std::getline(std::getline(in, scene, '\0'), folder, '\0') >> fingerprint;
    return in ? std::optional(Origin{scene, folder, fingerprint}) : std::nullopt;
}

/// Makes a folder that only its owner can read, named `prefix` and six more characters. Nothing, and `errno`, if not.
std::optional<fs::path> make_unique_folder(const fs::path& prefix) {
    std::string name = prefix.string() + "XXXXXX";
    return mkdtemp(name.data()) != nullptr ? std::optional(name) : std::nullopt;
}

fs::path make_copy_folder(const fs::path& scene) {
    constexpr std::size_t longest_stem = 200;  // A name has at most 255 bytes.
    const std::string prefix = stem_of(scene).substr(0, longest_stem).append(folder_marker);
    std::error_code error;
    create_directories(state_folder(), error);
    std::optional<fs::path> folder = make_unique_folder(state_folder() / prefix);
    if (!folder && !error) error.assign(errno, std::generic_category());
    if (!folder && !scene.empty()) folder = make_unique_folder(scene.parent_path() / ("." + prefix));
    if (!folder) throw std::runtime_error(fmt::format("cannot write {}: {}", state_folder().string(), error.message()));
    return *folder;
}

bool belongs_to(const Origin& origin, const fs::path& scene) {
    std::error_code unreadable;
    return scene.empty() ? !exists(origin.scene, unreadable) : origin.scene == scene;
}

/// Adds the copies of `scene` in `folder`, with or without the ones that stand by themselves.
void collect(const fs::path& folder, const fs::path& scene, bool standalone,
             std::vector<std::shared_ptr<RecoveryCopy>>& copies) {
    const fs::path real_scene = real_path(scene);
    const std::string stem = stem_of(scene);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (standalone && is_recovery_name(name, stem) && entry->is_regular_file(error))
            copies.push_back(std::make_shared<RecoveryCopy>(entry->path(), std::nullopt));
        if (name.find(folder_marker) == std::string::npos) continue;
        if (const std::optional<Origin> origin = read_origin(entry->path()); origin && belongs_to(*origin, real_scene))
            copies.push_back(std::make_shared<RecoveryCopy>(entry->path(), origin));
    }
}

}  // namespace

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = path.empty() ? path : weakly_canonical(absolute(path, error), error);
    return error ? path : real;
}

RecoveryCopy::RecoveryCopy(fs::path path, std::optional<Origin> origin)
    : path_(std::move(path)), origin_(std::move(origin)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {}

RecoveryCopy::~RecoveryCopy() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool RecoveryCopy::lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

std::shared_ptr<RecoveryCopy> RecoveryCopy::create(const Origin& origin) {
    auto copy = std::make_shared<RecoveryCopy>(make_copy_folder(origin.scene), origin);
    copy->lock();  // Other windows pass over a folder until it has an origin.
    try {
        write_origin(copy->path_, origin);
    } catch (const std::runtime_error&) {
        copy->remove();
        throw;
    }
    return copy;
}

std::vector<std::shared_ptr<RecoveryCopy>> RecoveryCopy::find(const fs::path& scene) {
    std::vector<std::shared_ptr<RecoveryCopy>> copies;
    const fs::path beside = real_path(scene.parent_path() / ".") / "";
    const fs::path behind_link = real_path(scene).parent_path() / "";
    // In the state folder only its name ties a file to its scene, and it goes there only if it cannot go beside it.
    collect(state_folder(), scene, scene.empty() || access(beside.c_str(), W_OK) != 0, copies);
    if (!scene.empty()) collect(beside, scene, true, copies);
    if (!scene.empty() && behind_link != beside) collect(behind_link, real_path(scene), true, copies);
    std::erase_if(copies, [](const auto& copy) {
        std::error_code error;
        if (!copy->lock()) return true;
        if (exists(copy->file(), error)) return false;
        if (!error) remove_all(copy->path_, error);  // Its window was killed during the first write.
        return true;
    });
    std::ranges::sort(copies, std::greater(), [](const auto& copy) {
        std::error_code gone;
        return last_write_time(copy->file(), gone);
    });
    return copies;
}

std::time_t RecoveryCopy::written() const {
    struct stat status {};
    stat(file().c_str(), &status);
    return status.st_mtime;
}

void RecoveryCopy::write(std::string_view text) const { write_atomically(file(), text); }

}  // namespace minirt
