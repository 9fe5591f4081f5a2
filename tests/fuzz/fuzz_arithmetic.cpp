// Any text is either refused or has a finite value, which a trailing space does not change.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "app/window/input/arithmetic.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const std::optional<double> value = minirt::evaluate_arithmetic(text);
    if (value && !std::isfinite(*value)) std::abort();
    if (value != minirt::evaluate_arithmetic(std::string(text) + ' ')) std::abort();
    return 0;
}
