#include "image/file_metadata.hpp"

#include <sys/stat.h>

#include "minirt/platform/system.hpp"

namespace minirt {

bool copy_metadata(const std::filesystem::path& from, const Descriptor& to) {
    struct stat old {};
    checked(::stat(from.c_str(), &old));
    const bool group = ::fchown(to.number(), -1, old.st_gid) == 0;
    const bool owner = ::fchown(to.number(), old.st_uid, -1) == 0;
    const bool attributes = copy_extended_attributes(from, to);
    // With an ACL, the mode's group bits are its mask. Without that ACL they would be rights of the group itself.
    const bool mode = ::fchmod(to.number(), old.st_mode & (attributes ? ALLPERMS : ALLPERMS & ~S_IRWXG)) == 0;
    return group && owner && attributes && mode;
}

}  // namespace minirt
