#include "tests/bench/truth.hpp"

#include "embedded/referenceMarch.hpp"
#include "tests/bench/report.hpp"

#include <algorithm>

namespace bench {
namespace {

using namespace sdfview;

/// As in reference.glsl.
enum class Verdict { Right, Hole, Ghost, BadNormal, Undecided };
constexpr int mostDraws = 400;

/// The shader, then `code`, and a `mainImage` that gives `result` for the pixel's `ray`. The shader's own
/// runs first, since it may place a moving camera.
std::string probing(const std::string& shader, std::string_view code, const std::string& result) {
  return "#define mainImage ownImage\n" + shader + "\n#undef mainImage\n" + std::string(code) +
         "\nvoid mainImage(out vec4 color, vec2 xy) {\n  ownImage(color, xy);\n"
         "  Ray ray = cameraRay(xy);\n  color = " +
         result + ";\n}\n";
}

/// Each pixel's normal, and its depth in alpha.
FloatImage hitsOf(const std::string& normalsShader, const Inputs& inputs) {
  constexpr std::string_view hit =
      "vec4 hitOf(Ray ray) { float t; vec3 shown = render(ray, t); return vec4(2.0 * shown - 1.0, t); }";
  return renderFloats(Shader(probing(normalsShader, hit, "hitOf(ray)")), inputs);
}

std::vector<Verdict> verdictsOn(const FloatImage& hits, const std::string& plainShader,
                                const Inputs& inputs) {
  std::vector<float> depths, normals, progress;
  for (const auto& hit : hits.pixels) {
    depths.push_back(hit[3]);
    progress.insert(progress.end(), {0, float(Verdict::Undecided)});
  }
  for (int axis = 0; axis < 3; ++axis)
    for (const auto& hit : hits.pixels) normals.push_back(hit[axis]);

  const std::string source =
      probing(plainShader, sdfc::embedded::referenceMarch(), "vec4(judge(ray, ivec3(xy, 0)), 0.0, 1.0)");
  std::vector<Verdict> verdicts(depths.size());
  for (int draw = 0; draw < mostDraws; ++draw) {
    // A shader's textures cannot be replaced.
    Shader reference(source);
    reference.addTexture("claimedDepths", {hits.width, hits.height, 1}, 1, depths);
    reference.addTexture("claimedNormals", {hits.width, hits.height, 3}, 1, normals);
    reference.addTexture("progress", {hits.width, hits.height, 1}, 2, progress);
    const FloatImage states = renderFloats(reference, inputs);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      std::copy_n(states.pixels[i].begin(), 2, &progress[2 * i]);
      verdicts[i] = static_cast<Verdict>(states.pixels[i][1]);
    }
    if (std::ranges::count(verdicts, Verdict::Undecided) == 0) return verdicts;
  }
  throw std::runtime_error("the reference march ran out of steps");
}

Image markFaults(const FloatImage& hits, const std::vector<Verdict>& verdicts) {
  Image image(hits.width, hits.height);
  for (int y = 0; y < hits.height; ++y)
    for (int x = 0; x < hits.width; ++x) {
      const auto grey = std::uint8_t(50 + 25 * (hits.at(x, y)[0] + hits.at(x, y)[1]));
      const std::array<Rgb, 4> colors{{{grey, grey, grey}, {255, 0, 0}, {0, 255, 0}, {60, 120, 255}}};
      image.at(x, hits.height - 1 - y) = colors.at(std::size_t(verdicts[std::size_t(y) * hits.width + x]));
    }
  return image;
}

} // namespace

std::optional<Faults> faultsOf(const Heat& heat, const Settings& settings) {
  const auto plainShader = affordablePlainShaderOf(heat, settings, sdfc::View::Silhouette);
  if (!heat.scene || !plainShader) return std::nullopt;
  useHeadlessContext();
  const Inputs& inputs = settings.method.inputs;
  const FloatImage hits = hitsOf(shaderOf(*heat.scene, settings, sdfc::View::Normals), inputs);
  const std::vector<Verdict> verdicts = verdictsOn(hits, *plainShader, inputs);
  keepPicture(heat.name + "-wrong", markFaults(hits, verdicts), settings);
  const auto shareOf = [&](Verdict verdict) {
    return double(std::ranges::count(verdicts, verdict)) / double(verdicts.size());
  };
  return Faults{shareOf(Verdict::Hole), shareOf(Verdict::Ghost), shareOf(Verdict::BadNormal)};
}

void printTruth(const std::vector<Heat>& heats, const Settings& settings) {
  const Table table({"Wrong", "Holes", "Ghosts", "Normals"});
  for (const Heat& heat : heats) {
    if (const std::optional<Faults> faults = faultsOf(heat, settings))
      table.print(heat.name, {percentage(faults->total()), percentage(faults->holes),
                              percentage(faults->ghosts), percentage(faults->normals)});
    else
      table.print(heat.name, {"too big"});
  }
}

} // namespace bench
