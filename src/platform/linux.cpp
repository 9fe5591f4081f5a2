#include <linux/limits.h>
#include <sys/xattr.h>

#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "minirt/platform/system.hpp"

namespace minirt {
namespace {

constexpr const char* open_files = "/proc/self/fd/";

}  // namespace

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::pair<Descriptor, Descriptor> make_pipe() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC));
    ::fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);  // Frames and models then cross in fewer turns. It may be refused.
    ::fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);  // So that the two ends seldom wait for each other. It may be refused.
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

char** environment_variables() { return environ; }

Descriptor try_open_unnamed_file(const std::filesystem::path& folder, mode_t mode) {
    if (!std::filesystem::exists(open_files)) return {};  // It could never be named.
    return Descriptor::try_open(folder, O_TMPFILE | O_WRONLY, mode);
}

void name_unnamed_file(const Descriptor& file, const std::filesystem::path& name) {
    const std::string link = open_files + std::to_string(file.number());
    checked(::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW));
}

void reserve_space(const Descriptor& file, std::size_t size) {
    if (size == 0) return;
    if (::fallocate(file.number(), FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size)) != 0 && errno != EOPNOTSUPP)
        throw_errno();
}

// An ACL is one of the attributes.
bool copy_extended_attributes(const std::filesystem::path& from, const Descriptor& to) {
    ::fremovexattr(to.number(), "system.posix_acl_access");  // A new file inherits one from its folder's default.
    std::vector<char> names(XATTR_LIST_MAX);
    std::vector<char> value(XATTR_SIZE_MAX);
    const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
    if (length < 0) return errno == ENOTSUP;
    bool all_copied = true;
    for (const char* name = names.data(); name < names.data() + length; name += std::strlen(name) + 1) {
        const ssize_t size = ::getxattr(from.c_str(), name, value.data(), value.size());
        if (size < 0 || ::fsetxattr(to.number(), name, value.data(), size, 0) != 0) all_copied = false;
    }
    return all_copied;
}

}  // namespace minirt
