#include "minirt/render/instruction_set.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <stdexcept>

#include "kernel_sets.hpp"
#include "render/kernels.hpp"
#include "render/post/post_kernels.hpp"

// The build defines MINIRT_KERNEL_SETS as MINIRT_SET(AVX2) MINIRT_SET(SSE4)..., best first, and compiles
// kernel/kernels.cpp and post/kernel/kernels.cpp for each.

namespace minirt {

#define MINIRT_SET(name)                       \
    namespace N_##name {                       \
        extern const Kernels kernels;          \
        extern const PostKernels post_kernels; \
    }
MINIRT_KERNEL_SETS
#undef MINIRT_SET

namespace {

struct InstructionSet {
    std::int64_t target;
    const Kernels* kernels;
    const PostKernels* post_kernels;

    std::string name() const { return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target); }
};

const std::vector<InstructionSet>& usable_sets() {
    static const std::vector<InstructionSet> usable = [] {
#define MINIRT_SET(name) {HWY_##name, &N_##name::kernels, &N_##name::post_kernels},
        std::vector<InstructionSet> sets{MINIRT_KERNEL_SETS};
        // Every 64-bit Arm processor has NEON. Highway reports it only where there is AES too, which no kernel uses.
        const std::int64_t supported = hwy::SupportedTargets() | HWY_NEON | HWY_SCALAR;
        std::erase_if(sets, [&](const InstructionSet& set) { return (set.target & supported) == 0; });
        if (sets.empty())
            throw std::runtime_error("this minirt was built for another processor: build it again with scripts/run");
        return sets;
    }();
    return usable;
}

std::size_t chosen_set = 0;

}  // namespace

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const InstructionSet& set : usable_sets()) names.push_back(set.name());
    return names;
}

std::string current_instruction_set() { return usable_sets()[chosen_set].name(); }

void use_instruction_set(std::string_view name) {
    const auto found = std::ranges::find(usable_sets(), name, &InstructionSet::name);
    if (found == usable_sets().end()) throw std::invalid_argument("no kernels for " + std::string(name));
    chosen_set = found - usable_sets().begin();
}

const Kernels& current_kernels() { return *usable_sets()[chosen_set].kernels; }
const PostKernels& current_post_kernels() { return *usable_sets()[chosen_set].post_kernels; }

}  // namespace minirt
