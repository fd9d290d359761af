#include "compiler/mesh/import/gltf_data.hpp"

#include "compiler/source/wording.hpp"

#include <draco/compression/decode.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cstring>
#include <fstream>
#include <numeric>

namespace sdfc {
namespace {

using Json = nlohmann::json;
constexpr std::size_t noBytes = 0;

std::string unescaped(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                          std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    text += isEscape ? static_cast<char>(byte) : uri[i];
    i += isEscape ? 2 : 0;
  }
  return text;
}

std::string fromBase64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t held = 0, bits = 0;
  for (const char c : text) {
    const std::size_t digit = digits.find(c);
    if (digit == std::string_view::npos) continue;
    held = held << 6 | digit;
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(held >> bits & 0xff);
  }
  return bytes;
}

/// Calls `work` with a value of the C++ type that a `componentType` stands for.
auto withComponentType(int type, const auto& work) {
  switch (type) {
  case 5120: return work(std::int8_t{});
  case 5121: return work(std::uint8_t{});
  case 5122: return work(std::int16_t{});
  case 5123: return work(std::uint16_t{});
  case 5125: return work(std::uint32_t{});
  case 5126: return work(float{});
  default: refuseDamaged(fmt::format("{} is not a `componentType`", type));
  }
}

template <class Component>
double normalized(double value) {
  return std::is_integral_v<Component> ? std::max(value / std::numeric_limits<Component>::max(), -1.0)
                                       : value;
}

/// 0 for an attribute that does not shape the model.
std::size_t widthOfAttribute(std::string_view name) {
  return name == "POSITION" ? 3 : name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ? 4 : 0;
}

} // namespace

std::string_view GltfData::buffer(std::size_t index) {
  const Json& about = document.at("buffers").at(index);
  if (!about.contains("uri")) return binary;
  if (const auto known = buffers.find(index); known != buffers.end()) return known->second;
  const auto& uri = about["uri"].get_ref<const std::string&>();
  if (uri.starts_with("data:")) {
    const std::string data = unescaped(std::string_view(uri).substr(uri.find(',') + 1));
    return buffers[index] = uri.substr(0, uri.find(',')).ends_with(";base64") ? fromBase64(data) : data;
  }
  if (uri.find("://") != std::string::npos)
    throw UnreadableModel{fmt::format("its buffer {} is not a file", ticked(uri, 300)),
                          "put the buffer beside the model, and name it by a relative path"};
  std::error_code failure;
  std::filesystem::path path = file.path.parent_path() / unescaped(uri);
  // Some writers do not escape.
  if (const auto plain = file.path.parent_path() / uri; !exists(path, failure) && exists(plain, failure))
    path = plain;
  file.others.push_back(path);
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  std::string bytes(failure ? 0 : std::min(size, about.value("byteLength", size)), '\0');
  if (!failure && !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    failure.assign(errno, std::generic_category());
  if (failure)
    throw UnreadableModel{fmt::format("its buffer {}: {}", ticked(path.string(), 300), failure.message())};
  return buffers[index] = std::move(bytes);
}

std::string_view GltfData::view(std::size_t index) {
  const Json& about = document.at("bufferViews").at(index);
  const std::string_view bytes = buffer(about.at("buffer"));
  const std::size_t offset = about.value("byteOffset", noBytes), length = about.at("byteLength");
  if (offset > bytes.size() || length > bytes.size() - offset)
    throw UnreadableModel{"its buffer is cut short"};
  return bytes.substr(offset, length);
}

std::vector<double> GltfData::unpacked(const Json& place, int type, bool isNormalized, std::size_t count,
                                       std::size_t width) {
  const std::size_t index = place.at("bufferView"), offset = place.value("byteOffset", noBytes);
  const std::string_view bytes = view(index);
  return withComponentType(type, [&]<class Component>(Component component) {
    const std::size_t size = width * sizeof component,
                      stride = std::max(document["bufferViews"][index].value("byteStride", noBytes), size);
    if (count > 0 && (offset > bytes.size() || size > bytes.size() - offset ||
                      count - 1 > (bytes.size() - offset - size) / stride))
      refuseDamaged("an accessor reaches past the end of its buffer view");
    std::vector<double> values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::memcpy(&component, &bytes[offset + i / width * stride + i % width * sizeof component],
                  sizeof component);
      values[i] = isNormalized ? normalized<Component>(component) : component;
    }
    return values;
  });
}

std::vector<double> GltfData::numbers(std::size_t accessor, std::size_t width) {
  const Json& about = document.at("accessors").at(accessor);
  if (about.at("type") != (width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width)))
    refuseDamaged(fmt::format("accessor {} has the wrong `type`", accessor));
  const std::size_t count = about.at("count");
  if (count > 1 << 28) refuseDamaged(fmt::format("accessor {} has an absurd `count`", accessor));
  const int type = about.at("componentType");
  const bool isNormalized = about.value("normalized", false);
  std::vector<double> values = about.contains("bufferView")
                                   ? unpacked(about, type, isNormalized, count, width)
                                   : std::vector<double>(count * width);
  if (!about.contains("sparse")) return values;
  const Json& sparse = about["sparse"];
  const std::vector<double> places = unpacked(sparse.at("indices"), sparse["indices"].at("componentType"),
                                              false, sparse.at("count"), 1),
                            changed = unpacked(sparse.at("values"), type, isNormalized, places.size(), width);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(count)))
      refuseDamaged("a sparse accessor names an element that is not there");
    std::copy_n(&changed[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
  }
  return values;
}

GltfData::Part GltfData::fromDraco(const Json& primitive, const Json& draco) {
  const std::string_view bytes = view(draco.at("bufferView"));
  draco::DecoderBuffer source;
  source.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&source);
  if (!decoded.ok()) refuseDamaged("Draco says: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();
  Part part;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    for (const draco::PointIndex& corner : mesh.face(face)) part.indices.push_back(corner.value());
  for (const auto& entry : draco.at("attributes").items()) {
    const std::size_t width = widthOfAttribute(entry.key());
    if (width == 0) continue;
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(entry.value());
    if (!attribute) refuseDamaged("its Draco data lacks an attribute");
    std::vector<double>& values = part.attributes[entry.key()];
    values.resize(width * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
      attribute->ConvertValue(attribute->mapped_index(point), static_cast<std::int8_t>(width),
                              &values[width * point.value()]);
    const Json& about =
        document.at("accessors").at(primitive.at("attributes").at(entry.key()).get<std::size_t>());
    if (about.value("normalized", false) && !attribute->normalized())
      withComponentType(about.at("componentType"), [&]<class Component>(Component) {
        for (double& value : values) value = normalized<Component>(value);
      });
  }
  return part;
}

GltfData::Part GltfData::partOf(const Json& primitive) {
  if (const Json::json_pointer draco("/extensions/KHR_draco_mesh_compression"); primitive.contains(draco))
    return fromDraco(primitive, primitive[draco]);
  Part part;
  for (const auto& entry : primitive.at("attributes").items())
    if (const std::size_t width = widthOfAttribute(entry.key()); width > 0)
      part.attributes[entry.key()] = numbers(entry.value(), width);
  if (primitive.contains("indices")) {
    part.indices = numbers(primitive["indices"], 1);
  } else {
    part.indices.resize(part.attributes["POSITION"].size() / 3);
    std::iota(part.indices.begin(), part.indices.end(), 0.0);
  }
  return part;
}

} // namespace sdfc
