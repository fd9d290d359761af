#pragma once

#include "compiler/mesh/import/readers.hpp"

#include <nlohmann/json_fwd.hpp>

#include <map>

namespace sdfc {

/// The numbers of a glTF file: its buffers, views and accessors. Each buffer is read when it is first needed.
class GltfData {
public:
  /// `chunk` is a GLB's binary part.
  GltfData(ModelFile& model, const nlohmann::json& root, std::string_view chunk)
      : file(model), document(root), binary(chunk) {}

  /// The accessor must have `width` numbers in each element.
  std::vector<double> numbers(std::size_t accessor, std::size_t width);

  struct Part {
    std::vector<double> indices;
    std::map<std::string, std::vector<double>> attributes;
  };
  /// A primitive's indices, positions, joints and weights, also from Draco.
  Part partOf(const nlohmann::json& primitive);

private:
  std::string_view buffer(std::size_t index);
  std::string_view view(std::size_t index);
  /// `place` names a buffer view and an offset.
  std::vector<double> unpacked(const nlohmann::json& place, int type, bool isNormalized, std::size_t count,
                               std::size_t width);
  Part fromDraco(const nlohmann::json& primitive, const nlohmann::json& draco);

  ModelFile& file;
  const nlohmann::json& document;
  std::string_view binary;
  std::map<std::size_t, std::string> buffers;
};

} // namespace sdfc
