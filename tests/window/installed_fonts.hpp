#pragma once

#include <cstdlib>

#include "support/catch.hpp"

namespace minirt::testing {

/// Warns if so. The only such font on conda-forge is too large to install for two tests.
inline bool lacks_east_asian_font() {
    if (std::system("fc-list ':charset=7403 3042 acf5' | grep -q .") == 0) return false;
    WARN("no font for Chinese, Japanese and Korean is installed");
    return true;
}

}  // namespace minirt::testing
