#include "app/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

#include "minirt/render/picture_file.hpp"

namespace minirt {

void print_result(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

ProgressBar::ProgressBar() : is_possible_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(double done, const std::string& last_step) {
    constexpr double patience_ms = 500;
    if (!is_possible_ || watch_.milliseconds() < patience_ms) return;
    is_shown_ = true;
    const std::string note = done == 1 ? last_step : time_left_text(watch_.milliseconds() / 1000, done);
    const int percent = static_cast<int>(100 * done);
    constexpr int cells = 40;
    std::fprintf(stderr, "\r[%-*s] %3d%%  %s\033[K", cells, std::string(cells * percent / 100, '#').c_str(), percent,
                 note.c_str());
}

void ProgressBar::erase() {
    if (std::exchange(is_shown_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace minirt
