#include "render/kernel/core/sobol.hpp"

#include <set>

#include "minirt/image/srgb.hpp"
#include "render/kernel/core/colour.hpp"
#include "sampling/chi_squared.hpp"

using namespace minirt;
using namespace minirt::testing;

TEST_CASE("any aligned run of 64 sample points has one in each cell of every grid of 64") {
    for (const std::uint32_t first : {0U, 64U * 1234}) {
        for (const std::uint32_t seed : {1U, 2U, 3U}) {
            for (int across = 1; across <= 64; across *= 2) {
                const int down = 64 / across;
                std::set<std::pair<int, int>> cells;
                for (std::uint32_t index = first; index < first + 64; ++index) {
                    const kernel::Point2 p = sobol_point(kernel::reverse_bits(index), kernel::sobol_keys(seed));
                    cells.emplace(first_lane(p.u) * float(across), first_lane(p.v) * float(down));
                }
                CHECK(cells.size() == 64);
            }
        }
    }
}

TEST_CASE("over all seeds, one sample point is anywhere alike") {
    std::uint32_t seed = 0;
    const auto sample = [&](Random& /*random*/) {
        const kernel::Point2 point = sobol_point(kernel::reverse_bits(5U), kernel::sobol_keys(++seed));
        return first_lane(sample_spherical_cap(vec3(1, 0, 0), 2, point));
    };
    CHECK(follows_pdf(sample, [](const vec3& /*direction*/) { return 0.25F / kernel::pi; }));
}

TEST_CASE("the kernels decode every level of sRGB as its formula does") {
    for (int level = 0; level < 256; ++level) {
        const float value = float(level) / 255;
        CHECK(first_lane(kernel::linear_from_srgb(kernel::Float(value))) ==
              Approx(linear_from_srgb(value)).epsilon(7e-5));
    }
}
