#include "app/console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace minirt {

void print_result(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void print_message(std::string_view text) noexcept {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace minirt
