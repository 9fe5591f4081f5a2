#include "sampling/chi_squared.hpp"

#include <numbers>

namespace minirt::testing {
namespace {

constexpr int rows = 12;
constexpr int columns = 24;
constexpr double pi = std::numbers::pi;

int cell_of(const vec3& direction) {
    const double down = std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi;
    const double around = std::atan2(direction.z, direction.x) / (2 * pi) + 0.5;
    return std::min(int(down * rows), rows - 1) * columns + std::min(int(around * columns), columns - 1);
}

/// By a Fibonacci lattice, which has no two points in a row and so measures straight edges well. `step` and `points`
/// are consecutive Fibonacci numbers.
double integral_over(int cell, const std::function<float(const vec3&)>& pdf, int step, int points) {
    const int row = cell / columns;
    double sum = 0;
    for (int n = 0; n < points; ++n) {
        const double down = (row + (n + 0.5) / points) * pi / rows;
        const double around = (cell % columns + (n * step % points + 0.5) / points) * 2 * pi / columns - pi;
        sum += std::sin(down) *
               pdf({std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)});
    }
    return sum * (2 * pi * pi) / (rows * columns * points);
}

}  // namespace

bool follows_pdf(const std::function<std::optional<vec3>(Random&)>& sample,
                 const std::function<float(const vec3&)>& pdf) {
    constexpr int samples = 40'000;
    constexpr double least_expected = 10;
    Random random;
    std::vector<int> counts(std::size_t{rows} * columns);
    for (int n = 0; n < samples; ++n) {
        if (const std::optional<vec3> direction = sample(random)) ++counts[cell_of(*direction)];
    }
    // Cells that expect too few for the test are pooled with the failures.
    double pooled_count = samples;
    double pooled_expected = samples;
    double statistic = 0;
    int freedom = 0;
    for (int cell = 0; cell < rows * columns; ++cell) {
        const bool is_crowded = counts[cell] > samples / 200;
        const double expected =
            samples * (is_crowded ? integral_over(cell, pdf, 2584, 4181) : integral_over(cell, pdf, 610, 987));
        if (expected < least_expected) continue;
        statistic += std::pow(counts[cell] - expected, 2) / expected;
        pooled_count -= counts[cell];
        pooled_expected -= expected;
        ++freedom;
    }
    statistic += std::pow(pooled_count - pooled_expected, 2) / std::max(pooled_expected, samples / 100.0);
    UNSCOPED_INFO("chi squared is " << statistic << " with " << freedom << " degrees of freedom");
    return freedom > 3 && statistic < freedom + 4.5 * std::sqrt(2.0 * freedom);
}

}  // namespace minirt::testing
