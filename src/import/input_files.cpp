#include "import/input_files.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <stdexcept>

#include "format/model/file_search.hpp"
#include "format/text.hpp"
#include "import/resource_limits.hpp"
#include "minirt/platform/descriptor.hpp"
#include "minirt/scene/limits.hpp"

namespace minirt {

std::optional<std::filesystem::path> InputFiles::find(const std::string& name) const {
    return find_named_file(model_.parent_path(), name);
}

std::optional<std::filesystem::path> InputFiles::use(const std::string& name) {
    std::optional<std::filesystem::path> found = find(name);
    if (!found || std::ranges::count(others_, canonical(*found)) > 0) return found;
    if (file_size(*found) > limits::file_bytes)
        throw std::runtime_error(quoted_file(name) + " is larger than the limit of 1 GiB");
    others_.push_back(canonical(*found));
    limit_resources(bytes_ += file_size(*found));
    return found;
}

std::string_view mapped_bytes(const std::filesystem::path& file) {
    const std::size_t size = file_size(file);
    if (size == 0) return {};
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, Descriptor::open(file, O_RDONLY).number(), 0);
    if (address == MAP_FAILED) throw_errno();
    return {static_cast<const char*>(address), size};
}

}  // namespace minirt
