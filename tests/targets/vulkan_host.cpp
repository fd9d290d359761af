// It runs on Mesa's software device, where all memory is the host's and images may be linear.

#include "tests/targets/hosts.hpp"

#include <shaderc/shaderc.hpp>
#include <vulkan/vulkan.h>

#include <cstring>
#include <stdexcept>

namespace {

constexpr std::uint32_t size = HostFrame::size, margin = HostFrame::margin;
constexpr VkFormat colorFormat = VK_FORMAT_R8G8B8A8_UNORM, depthFormat = VK_FORMAT_D32_SFLOAT;

void check(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

VkDevice openDevice() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                          .pApplicationInfo = &application};
  VkInstance instance{};
  check(vkCreateInstance(&instanceInfo, nullptr, &instance));
  VkPhysicalDevice candidates[16];
  std::uint32_t count = std::size(candidates);
  check(vkEnumeratePhysicalDevices(instance, &count, candidates));
  for (std::uint32_t i = 0; i < count; ++i) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(candidates[i], &properties);
    if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) continue;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkPhysicalDeviceVulkan13Features features{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    VkDevice device{};
    check(vkCreateDevice(candidates[i], &info, nullptr, &device));
    return device;
  }
  throw std::runtime_error("no software Vulkan device: install mesa-vulkan-drivers");
}

VkDevice device() {
  static VkDevice opened = openDevice();
  return opened;
}

template <class Info, class Handle>
Handle create(VkResult (*function)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              const Info& info) {
  Handle handle{};
  check(function(device(), &info, nullptr, &handle));
  return handle;
}

struct Memory {
  explicit Memory(VkDeviceSize bytes)
      : handle(create(vkAllocateMemory,
                      {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = bytes})) {
    check(vkMapMemory(device(), handle, 0, bytes, 0, reinterpret_cast<void**>(&data)));
  }
  VkDeviceMemory handle;
  std::uint8_t* data = nullptr;
};

struct Attachment {
  Attachment(VkCommandBuffer commands, bool depth) {
    image = create(vkCreateImage, {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                   .imageType = VK_IMAGE_TYPE_2D,
                                   .format = depth ? depthFormat : colorFormat,
                                   .extent = {size, size, 1},
                                   .mipLevels = 1,
                                   .arrayLayers = 1,
                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                   .tiling = depth ? VK_IMAGE_TILING_OPTIMAL : VK_IMAGE_TILING_LINEAR,
                                   .usage = depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device(), image, &needs);
    const Memory memory(needs.size);
    data = memory.data;
    check(vkBindImageMemory(device(), image, memory.handle, 0));
    const VkImageSubresourceRange whole{depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                                        0, 1};
    info.imageView = create(vkCreateImageView, {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                .image = image,
                                                .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                .format = depth ? depthFormat : colorFormat,
                                                .subresourceRange = whole});
    info.clearValue.depthStencil.depth = depth ? 1 : 0;
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .newLayout = info.imageLayout,
                                       .image = image,
                                       .subresourceRange = whole};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &barrier);
  }
  VkImage image{};
  const std::uint8_t* data = nullptr;
  VkRenderingAttachmentInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                 .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                 .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
};

std::string spirvOf(const std::string& text, shaderc_shader_kind kind) {
  const auto module = shaderc::Compiler().CompileGlslToSpv("#version 450\n" + text, kind, "host");
  return {reinterpret_cast<const char*>(module.begin()), reinterpret_cast<const char*>(module.end())};
}

VkPipelineShaderStageCreateInfo stageOf(VkShaderStageFlagBits stage, const std::string& spirv) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = stage,
          .module =
              create(vkCreateShaderModule, {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = spirv.size(),
                                            .pCode = reinterpret_cast<const std::uint32_t*>(spirv.data())}),
          .pName = "main"};
}

void drawTriangle(VkCommandBuffer commands, VkPipelineLayout layout, const std::array<glm::vec4, 3>& corners,
                  const std::string& fragment) {
  const std::array stages{stageOf(VK_SHADER_STAGE_VERTEX_BIT,
                                  spirvOf(vertexShaderFor(corners, "gl_VertexIndex"), shaderc_vertex_shader)),
                          stageOf(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
  const VkPipelineRenderingCreateInfo formats{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                              .colorAttachmentCount = 1,
                                              .pColorAttachmentFormats = &colorFormat,
                                              .depthAttachmentFormat = depthFormat};
  const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkViewport viewport{margin, margin, size - margin, size - margin, 0, 1};
  const VkRect2D scissor{{margin, margin}, {size - margin, size - margin}};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      nullptr,
      0,
      VK_TRUE,
      VK_TRUE,
      VK_COMPARE_OP_LESS_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xf};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &opaque};
  const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          &formats,
                                          0,
                                          2,
                                          stages.data(),
                                          &input,
                                          &assembly,
                                          nullptr,
                                          &view,
                                          &raster,
                                          &samples,
                                          &depth,
                                          &blend,
                                          nullptr,
                                          layout};
  VkPipeline pipeline{};
  check(vkCreateGraphicsPipelines(device(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdDraw(commands, 3, 1, 0, 0);
}

/// The uniform block as docs/targets.md gives it.
struct Uniforms {
  glm::mat4 view, projection;
  glm::vec4 mouse;
  glm::vec3 resolution;
  float time;
  glm::vec2 viewportOrigin;
  std::int32_t frame;
  float firstParam = 1;
};

VkPipelineLayout bindUniforms(VkCommandBuffer commands, const Uniforms& uniforms) {
  const Memory memory(4096);
  std::memcpy(memory.data, &uniforms, sizeof uniforms);
  const VkDescriptorBufferInfo buffer{create(vkCreateBuffer, {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                                              .size = sizeof uniforms,
                                                              .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT}),
                                      0, sizeof uniforms};
  check(vkBindBufferMemory(device(), buffer.buffer, memory.handle, 0));

  const VkDescriptorSetLayoutBinding binding{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                             VK_SHADER_STAGE_FRAGMENT_BIT};
  const auto setLayout =
      create(vkCreateDescriptorSetLayout,
             {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding});
  const VkDescriptorPoolSize room{binding.descriptorType, 1};
  const auto pool = create(vkCreateDescriptorPool,
                           {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &room});
  const VkDescriptorSetAllocateInfo request{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                            &setLayout};
  VkDescriptorSet set{};
  check(vkAllocateDescriptorSets(device(), &request, &set));
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set,
                                   .descriptorCount = 1,
                                   .descriptorType = binding.descriptorType,
                                   .pBufferInfo = &buffer};
  vkUpdateDescriptorSets(device(), 1, &write, 0, nullptr);
  const auto layout = create(vkCreatePipelineLayout,
                             {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &setLayout});
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, nullptr);
  return layout;
}

} // namespace

sdfview::Image drawWithVulkan(const HostFrame& frame) {
  const VkCommandBufferAllocateInfo request{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = create(vkCreateCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}),
      .commandBufferCount = 1};
  VkCommandBuffer commands{};
  check(vkAllocateCommandBuffers(device(), &request, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));

  const Attachment color(commands, false), depth(commands, true);
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{0, 0}, {size, size}},
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color.info,
                                  .pDepthAttachment = &depth.info};
  vkCmdBeginRendering(commands, &rendering);
  const auto layout = bindUniforms(commands, {frame.view, frame.projection, glm::vec4(0),
                                              glm::vec3(size - margin), frame.time, glm::vec2(margin)});
  drawTriangle(commands, layout, coveringTriangle, frame.fragmentShader);
  drawTriangle(commands, layout, frame.triangle, spirvOf(greenShader, shaderc_fragment_shader));
  vkCmdEndRendering(commands);
  check(vkEndCommandBuffer(commands));

  VkQueue queue{};
  vkGetDeviceQueue(device(), 0, 0, &queue);
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue));

  const VkImageSubresource first{VK_IMAGE_ASPECT_COLOR_BIT};
  VkSubresourceLayout rows;
  vkGetImageSubresourceLayout(device(), color.image, &first, &rows);
  sdfview::Image image(size, size);
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x)
      std::memcpy(&image.at(x, y), color.data + rows.offset + y * rows.rowPitch + 4 * x, 3);
  return image;
}
