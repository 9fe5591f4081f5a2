#include "image/file_metadata.hpp"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <cstring>
#include <vector>

namespace minirt {
namespace {

/// An ACL is one of these attributes.
bool copy_extended_attributes(const std::filesystem::path& from, int to) {
    ::fremovexattr(to, "system.posix_acl_access");  // A new file inherits one from its folder's default.
    std::vector<char> names(XATTR_LIST_MAX);
    std::vector<char> value(XATTR_SIZE_MAX);
    const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
    if (length < 0) return errno == ENOTSUP;
    bool all_copied = true;
    for (const char* name = names.data(); name < names.data() + length; name += std::strlen(name) + 1) {
        const ssize_t size = ::getxattr(from.c_str(), name, value.data(), value.size());
        if (size < 0 || ::fsetxattr(to, name, value.data(), size, 0) != 0) all_copied = false;
    }
    return all_copied;
}

}  // namespace

bool copy_metadata(const std::filesystem::path& from, const Descriptor& to) {
    struct stat old {};
    checked(::stat(from.c_str(), &old));
    const bool group = ::fchown(to.number(), -1, old.st_gid) == 0;
    const bool owner = ::fchown(to.number(), old.st_uid, -1) == 0;
    const bool attributes = copy_extended_attributes(from, to.number());
    // With an ACL, the mode's group bits are its mask. Without that ACL they would be rights of the group itself.
    const bool mode = ::fchmod(to.number(), old.st_mode & (attributes ? ALLPERMS : ALLPERMS & ~S_IRWXG)) == 0;
    return group && owner && attributes && mode;
}

}  // namespace minirt
