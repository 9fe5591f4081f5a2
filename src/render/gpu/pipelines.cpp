#include "render/gpu/pipelines.hpp"

#include <span>

namespace minirt {
namespace {

// NOLINTBEGIN(modernize-avoid-c-arrays)
const std::uint32_t intersect_code[] = {
#include "intersect.spv.inc"
};
const std::uint32_t surface_code[] = {
#include "surface.spv.inc"
};
const std::uint32_t solids_code[] = {
#include "solids.spv.inc"
};
const std::uint32_t whitted_code[] = {
#include "whitted.spv.inc"
};
const std::uint32_t path_code[] = {
#include "path.spv.inc"
};
const std::uint32_t film_code[] = {
#include "film.spv.inc"
};
// NOLINTEND(modernize-avoid-c-arrays)

constexpr std::array<std::span<const std::uint32_t>, shader_count> shader_code{
    intersect_code, surface_code, solids_code, whitted_code, path_code, film_code};

VkDescriptorType descriptor_type(std::uint32_t binding) {
    return binding == binding_frame ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

}  // namespace

Pipelines::Pipelines(const LogicalDevice& device) : device_(device) {
    std::array<VkDescriptorSetLayoutBinding, binding_count> bindings{};
    for (std::uint32_t n = 0; n < binding_count; ++n)
        bindings[n] = {n, descriptor_type(n), 1, VK_SHADER_STAGE_COMPUTE_BIT};
    set_layout_ = device.make<VkDescriptorSetLayout>(
        vk().CreateDescriptorSetLayout, vk().DestroyDescriptorSetLayout,
        VkDescriptorSetLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                        .bindingCount = binding_count,
                                        .pBindings = bindings.data()});
    VkDescriptorSetLayout set_layout = set_layout_.get();
    const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(WaveData)};
    layout_ =
        device.make<VkPipelineLayout>(vk().CreatePipelineLayout, vk().DestroyPipelineLayout,
                                      VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                                 .setLayoutCount = 1,
                                                                 .pSetLayouts = &set_layout,
                                                                 .pushConstantRangeCount = 1,
                                                                 .pPushConstantRanges = &constants});
    const std::array<VkDescriptorPoolSize, 2> sizes{
        {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, binding_count - 1}}};
    pool_ =
        device.make<VkDescriptorPool>(vk().CreateDescriptorPool, vk().DestroyDescriptorPool,
                                      VkDescriptorPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                                 .maxSets = 1,
                                                                 .poolSizeCount = sizes.size(),
                                                                 .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_.get(),
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &set_layout};
    check(vk().AllocateDescriptorSets(device.handle(), &info, &set_));
}

void Pipelines::compile(Shader shader) {
    const auto index = static_cast<std::size_t>(shader);
    if (pipelines_[index]) return;
    const auto code =
        device_.make<VkShaderModule>(vk().CreateShaderModule, vk().DestroyShaderModule,
                                     VkShaderModuleCreateInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                              .codeSize = shader_code[index].size_bytes(),
                                                              .pCode = shader_code[index].data()});
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = code.get(),
                                                     .pName = "main"},
                                           .layout = layout_.get()};
    VkPipeline pipeline = nullptr;
    check(vk().CreateComputePipelines(device_.handle(), nullptr, 1, &info, nullptr, &pipeline));
    pipelines_[index] = device_.own(pipeline, vk().DestroyPipeline);
}

void Pipelines::bind(const std::array<const Buffer*, binding_count>& buffers) const {
    std::array<VkDescriptorBufferInfo, binding_count> ranges{};
    std::array<VkWriteDescriptorSet, binding_count> writes{};
    for (std::uint32_t n = 0; n < binding_count; ++n) {
        ranges[n] = {buffers[n]->handle(), 0, VK_WHOLE_SIZE};
        writes[n] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstSet = set_,
                     .dstBinding = n,
                     .descriptorCount = 1,
                     .descriptorType = descriptor_type(n),
                     .pBufferInfo = &ranges[n]};
    }
    vk().UpdateDescriptorSets(device_.handle(), binding_count, writes.data(), 0, nullptr);
}

void Pipelines::use(VkCommandBuffer commands, Shader shader, const WaveData& wave) const {
    vk().CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_[static_cast<std::size_t>(shader)].get());
    vk().CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0, 1, &set_, 0, nullptr);
    vk().CmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof wave, &wave);
}

}  // namespace minirt
