#include "compiler/glsl/turns.hpp"

#include "compiler/glsl/literals.hpp"
#include "compiler/glsl/reliable.hpp"
#include "compiler/scene/rotation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace sdfc {
namespace {

/// The same turn as a short number of degrees or of radians, if it is one.
std::optional<double> shortAngle(double angle) {
  if (degreesOf(angle)) return angle;
  for (const int turns : {0, 1, -1})
    if (const double thousandths = 1000 * (angle + 2 * std::numbers::pi * turns);
        std::abs(thousandths - std::round(thousandths)) < 1e-8)
      return std::round(thousandths) / 1000;
  return std::nullopt;
}

/// For a matrix that turns about axis `first`, and then about `second`. The first keeps its own axis.
std::optional<std::pair<double, double>> anglesAbout(const glm::dmat3& matrix, int first, int second) {
  const auto angleAbout = [](int axis, Vec3 from, Vec3 to) {
    return std::atan2(glm::cross(from, to)[axis], glm::dot(from, to));
  };
  if (std::abs(matrix[first][second]) > 1e-12) return std::nullopt;
  const auto inner = shortAngle(angleAbout(first, glm::transpose(matrix)[second], unitAxis(second)));
  const auto outer = shortAngle(angleAbout(second, unitAxis(first), matrix[first]));
  return inner && outer ? std::optional(std::pair(*inner, *outer)) : std::nullopt;
}

} // namespace

Term unturned(const Term& vector, Vec4 turn, const std::function<Term(double)>& spelled) {
  for (int axis = 0; axis < 3; ++axis) {
    if (turn[(axis + 1) % 3] != 0 || turn[(axis + 2) % 3] != 0) continue;
    const double angle = 2 * std::atan2(turn[axis], turn.w);
    return rotation(vector, unitAxis(axis), spelled(-shortAngle(angle).value_or(angle)));
  }
  const glm::dmat3 matrix = matrixOf(turn);
  for (int first = 0; first < 3; ++first)
    for (const int second : {(first + 1) % 3, (first + 2) % 3})
      if (const auto angles = anglesAbout(matrix, first, second))
        return rotation(rotation(vector, unitAxis(second), spelled(-angles->second)), unitAxis(first),
                        spelled(-angles->first));

  // Three turns would cost more than their matrix.
  std::vector<Term> entries(9);
  for (int i = 0; i < 9; ++i) entries[i] = std::round(matrix[i / 3][i % 3] * 1e7) / 1e7;
  const Vec3 degrees = glm::degrees(Vec3(std::atan2(matrix[1][2], matrix[2][2]),
                                         std::asin(std::clamp(-matrix[0][2], -1.0, 1.0)),
                                         std::atan2(matrix[0][1], matrix[0][0])));
  const Vec3 shown = glm::round(100.0 * degrees) / 100.0 + 0.0;
  return vector *
         call("mat3", "mat3", entries)
             .noted(fmt::format("{:g}, {:g} and {:g} degrees about x, y and z", shown.x, shown.y, shown.z));
}

} // namespace sdfc
