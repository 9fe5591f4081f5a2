#include "import/resource_limits.hpp"

#include <sys/resource.h>

#include <algorithm>

namespace minirt {
namespace {

void set_soft_limit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

}  // namespace

// A compressed file (3MF, Draco, binary FBX) grows about a hundredfold inside Assimp.
void limit_resources(std::size_t input_bytes) {
    constexpr std::size_t mebibyte = 1 << 20;
    set_soft_limit(RLIMIT_CORE, 0);
#ifdef MINIRT_SANITIZED  // The sanitizers reserve terabytes of addresses, and are slow.
    set_soft_limit(RLIMIT_CPU, 10 + 10 * input_bytes / mebibyte);
#else
    set_soft_limit(RLIMIT_CPU, 3 + input_bytes / mebibyte);
    set_soft_limit(RLIMIT_AS, 512 * mebibyte + 256 * input_bytes);
#endif
}

}  // namespace minirt
