// Written from Apple's manuals. It has not been compiled or run on macOS.
#include <copyfile.h>
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <sys/stat.h>

#include <array>
#include <cstdint>
#include <string>

#include "minirt/platform/system.hpp"

namespace minirt {

std::filesystem::path program_file() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string name(size, '\0');
    _NSGetExecutablePath(name.data(), &size);
    return std::filesystem::canonical(name.c_str());
}

std::pair<Descriptor, Descriptor> make_pipe() {
    std::array<int, 2> ends{};
    checked(::pipe(ends.data()));
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

char** environment_variables() { return *_NSGetEnviron(); }

Descriptor try_open_unnamed_file(const std::filesystem::path& /*folder*/, mode_t /*mode*/) { return {}; }

void name_unnamed_file(const Descriptor& /*file*/, const std::filesystem::path& /*name*/) {
    throw std::system_error(ENOTSUP, std::generic_category());
}

void reserve_space(const Descriptor& file, std::size_t size) {
    struct stat status {};
    checked(::fstat(file.number(), &status));
    fstore_t growth{F_ALLOCATEALL, F_PEOFPOSMODE, 0, static_cast<off_t>(size) - status.st_size, 0};
    if (growth.fst_length > 0 && ::fcntl(file.number(), F_PREALLOCATE, &growth) != 0 && errno != ENOTSUP) throw_errno();
}

bool copy_extended_attributes(const std::filesystem::path& from, const Descriptor& to) {
    const Descriptor source = Descriptor::try_open(from, O_RDONLY);
    return source.is_open() && ::fcopyfile(source.number(), to.number(), nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}

}  // namespace minirt
