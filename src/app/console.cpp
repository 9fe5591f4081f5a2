#include "app/console.hpp"

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

namespace minirt {

void print_result(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

void show_progress(double done, const std::string& note) {
    const int percent = static_cast<int>(100 * done);
    constexpr int cells = 40;
    std::fprintf(stderr, "\r[%-*s] %3d%%  %s\033[K", cells, std::string(cells * percent / 100, '#').c_str(), percent,
                 note.c_str());
}

void erase_progress() { std::fputs("\r\033[K", stderr); }

}  // namespace minirt
