// What minirt needs of the operating system beyond POSIX. Each system has one source file for all of it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <utility>

#include "minirt/platform/descriptor.hpp"

namespace minirt {

/// The running program's own file, with links followed.
std::filesystem::path program_file();

/// The ends for reading and for writing. Other programs do not inherit them.
std::pair<Descriptor, Descriptor> make_pipe();

/// The variables that this program was given, in the form that `posix_spawn` takes.
char** environment_variables();

/// A file in `folder` that vanishes when it is closed, unless it is given a name. None if the file system has no such.
Descriptor try_open_unnamed_file(const std::filesystem::path& folder, mode_t mode);
void name_unnamed_file(const Descriptor& file, const std::filesystem::path& name);

/// Throws if the disk has no room for the file to grow to `size`, where the file system can tell. Changes no byte.
void reserve_space(const Descriptor& file, std::size_t size);

/// Copies the ACL too. Returns whether it could copy everything.
bool copy_extended_attributes(const std::filesystem::path& from, const Descriptor& to);

}  // namespace minirt
