#pragma once

#include <functional>
#include <optional>
#include <random>

#include "render/kernel/core/sampling.hpp"
#include "support/catch.hpp"

namespace minirt::testing {

namespace kernel = HWY_NAMESPACE;

class Random {
  public:
    float number() { return static_cast<float>(engine_() >> 8) * 0x1p-24F; }
    kernel::Point2 point() { return {number(), number()}; }

  private:
    std::mt19937 engine_{7};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same numbers every time.
};

/// Pearson's test of whether the directions that `sample` gives fall into cells of the sphere as often as `pdf` says,
/// and it fails to give one as often as the pdf falls short of 1.
bool follows_pdf(const std::function<std::optional<vec3>(Random&)>& sample,
                 const std::function<float(const vec3&)>& pdf);

}  // namespace minirt::testing
