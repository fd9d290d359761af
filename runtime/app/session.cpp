#include "runtime/app/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sdfview {
namespace {

using sdfc::Param;

/// The user's value for a param that is as the file gives it, if that value still applies.
const std::vector<double>* editFor(const Session::Edits& edits, const Param& param) {
  const auto edit = edits.find(param.name);
  if (edit == edits.end() || edit->second.original != param.value) return nullptr;
  const std::vector<double>& value = edit->second.value;
  for (std::size_t i = 0; i < param.low.size(); ++i)
    if (value[i] < param.low[i] || value[i] > param.high[i]) return nullptr;
  return &value;
}

std::string sourceOf(const Param& param, const std::vector<double>& value) {
  if (param.type == Param::Type::Boolean) return value[0] != 0 ? "true" : "false";
  return value.size() == 1 ? fmt::format("{}", value[0]) : fmt::format("[{}]", fmt::join(value, ", "));
}

/// The first compile tells which edits still apply to the file as it is now.
Session::Loaded loadEdited(Request request, const Session::Edits& edits) {
  Session::Loaded loaded{load(request)};
  loaded.originals = loaded.result.params;
  bool again = false;
  for (const Param& param : loaded.originals)
    if (const auto* value = editFor(edits, param); value && !param.live) {
      request.options.defines[param.name] = sourceOf(param, *value);
      again = true;
    }
  if (again) loaded.result = load(request);
  return loaded;
}

/// Five digits of the largest length in play are finer than a pixel.
std::string pointText(const std::array<double, 3>& point, double scale) {
  // The slack keeps rounding in a distance of 1 or 10 from changing the number of digits.
  const double unit = std::pow(10, std::ceil(std::log10(scale) - 1e-4) - 5);
  const auto rounded = [&](int axis) { return std::round(point[axis] / unit) * unit + 0.0; };
  return fmt::format("[{:.12g}, {:.12g}, {:.12g}]", rounded(0), rounded(1), rounded(2));
}

} // namespace

Session::Session(Request wanted) : asked(std::move(wanted)) { asked.options.hostControls = true; }

bool Session::update() {
  if (compiling()) {
    if (pending.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    adopt(pending.get());
    return !lastFailed;
  }
  if (stale || watcher.changed()) {
    stale = false;
    watcher.beginReading();
    pending = std::async(std::launch::async, loadEdited, asked, edits);
  }
  return false;
}

void Session::adopt(Loaded loaded) {
  watcher.watch(loaded.result.files);
  printReport(loaded.result);
  lastReport = reportOf(loaded.result);
  lastFailed = !loaded.result.ok;
  if (lastFailed) return;
  try {
    rebuildShader(current, asked, loaded.result);
  } catch (const ShaderError& error) {
    std::fputs(error.what(), stderr);
    lastReport = error.what();
    lastFailed = true;
    return;
  }
  result = std::move(loaded.result);
  originals = std::move(loaded.originals);
  Edits kept;
  for (const Param& original : originals)
    if (editFor(edits, original)) kept.insert(edits.extract(original.name));
  edits = std::move(kept);
  for (std::size_t i = 0; i < result.params.size(); ++i)
    if (const auto edit = edits.find(result.params[i].name); edit != edits.end())
      setParam(i, edit->second.value, false);
}

void Session::setParam(std::size_t index, const std::vector<double>& value, bool settled) {
  Param& param = result.params[index];
  param.value = value;
  for (const Param& original : originals)
    if (original.name == param.name) edits[param.name] = {param.value, original.value};
  if (param.live)
    current->set(param.shaderName, param.value);
  else
    stale |= settled;
}

void Session::resetParams() {
  edits.clear();
  stale = true;
}

void Session::setView(sdfc::View view) {
  asked.options.view = view;
  stale = true;
}

bool Session::hasMeshTextures() const {
  // Tables are textures too, of four channels.
  return std::ranges::any_of(result.textures,
                             [](const sdfc::Texture& texture) { return texture.channels < 4; });
}

void Session::setMeshTextures(bool on) {
  asked.options.meshTextures = on;
  stale = true;
}

Document Session::forShadertoy() const {
  Request plain = asked;
  plain.options.hostControls = plain.options.meshTextures = plain.options.hostBuffers = false;
  for (const Param& param : result.params)
    if (edits.contains(param.name)) plain.options.defines[param.name] = sourceOf(param, param.value);
  return load(plain);
}

std::string Session::cameraLine(const Inputs& inputs, const sdfc::Orbit& orbit) const {
  sdfc::Moment moment{.time = inputs.time};
  if (inputs.mouse != decltype(inputs.mouse){})
    moment.mouse = {inputs.mouse[0] / inputs.width, inputs.mouse[1] / inputs.height};
  for (const Param& param : result.params) moment.params[param.name] = param.value;
  const auto [position, target, up, fov, ortho] = result.camera(moment, orbit);
  const double distance =
      std::hypot(position[0] - target[0], position[1] - target[1], position[2] - target[2]);
  return fmt::format("camera(position={}, target={}{}, fov={:.5g}deg{})", pointText(position, distance),
                     pointText(target, distance),
                     up == std::array{0.0, 1.0, 0.0} ? "" : ", up=" + pointText(up, 1), fov * 180 / M_PI,
                     ortho ? ", ortho=true" : "");
}

} // namespace sdfview
