#include "runtime/app/panel.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sdfview {
namespace {

using sdfc::Param;

constexpr float margin = 10, panelWidth = 290, controlWidth = 180, shortTimeWidth = 160;
constexpr ImGuiWindowFlags overlay =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

bool shaderHasKeys(const Session& session) { return session.shader() && session.shader()->readsKeyboard(); }

bool keyPressed(int glfwKey) {
#if IMGUI_VERSION_NUM >= 18700
  // From this version on, ImGui has key codes of its own.
  const int key = glfwKey == GLFW_KEY_SPACE       ? ImGuiKey_Space
                  : glfwKey == GLFW_KEY_BACKSPACE ? ImGuiKey_Backspace
                                                  : ImGuiKey_A + (glfwKey - GLFW_KEY_A);
  return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGuiKey(key), false);
#else
  return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(glfwKey, false);
#endif
}

/// Without the noise of arithmetic in its last digits, so that it reads well in a copied shader.
double tidy(double value) {
  char text[32];
  const auto end = std::to_chars(text, std::end(text), value, std::chars_format::general, 10).ptr;
  std::from_chars(text, end, value);
  return value;
}

bool editColor(const Param& param, std::vector<double>& value) {
  float shown[3];
  for (int i = 0; i < 3; ++i)
    shown[i] = value[i] <= 0.0031308 ? 12.92 * value[i] : 1.055 * std::pow(value[i], 1 / 2.4) - 0.055;
  if (!ImGui::ColorEdit3(param.name.c_str(), shown, ImGuiColorEditFlags_DisplayHex)) return false;
  for (int i = 0; i < 3; ++i)
    value[i] = shown[i] <= 0.04045 ? shown[i] / 12.92 : std::pow((shown[i] + 0.055) / 1.055, 2.4);
  return true;
}

bool editNumbers(const Param& param, std::vector<double>& value) {
  const char* name = param.name.c_str();
  const int count = int(value.size());
  if (param.low.empty()) {
    double size = 0.1;
    for (const double component : value) size = std::max(size, std::abs(component));
    return ImGui::DragScalarN(name, ImGuiDataType_Double, value.data(), count, float(size / 100), nullptr,
                              nullptr, "%.4g");
  }
  const double low = *std::min_element(param.low.begin(), param.low.end());
  const double high = *std::max_element(param.high.begin(), param.high.end());
  return ImGui::SliderScalarN(name, ImGuiDataType_Double, value.data(), count, &low, &high, "%.6g");
}

bool edit(const Param& param, std::vector<double>& value) {
  if (param.type == Param::Type::Color) return editColor(param, value);
  if (param.type != Param::Type::Boolean) return editNumbers(param, value);
  bool on = value[0] != 0;
  const bool clicked = ImGui::Checkbox(param.name.c_str(), &on);
  value[0] = on;
  return clicked;
}

void paramControls(Session& session, Actions& actions) {
  for (std::size_t index = 0; index < session.params().size(); ++index) {
    const Param& param = session.params()[index];
    std::vector<double> value = param.value;
    ImGui::PushID(int(index));
    const bool changed = edit(param, value);
    const bool settled = ImGui::IsItemDeactivatedAfterEdit() || (changed && !ImGui::IsAnyItemActive());
    if (!param.live && ImGui::IsItemHovered()) ImGui::SetTooltip("A change compiles the scene again");
    ImGui::PopID();
    if (!changed && !settled) continue;
    for (std::size_t i = 0; i < param.low.size(); ++i) {
      if (param.step > 0) {
        const double steps = std::round((value[i] - param.low[i]) / param.step);
        const double last = std::floor((param.high[i] - param.low[i]) / param.step + 1e-9);
        value[i] = tidy(param.low[i] + param.step * std::min(steps, last));
      }
      value[i] = std::clamp(value[i], param.low[i], param.high[i]);
    }
    session.setParam(index, value, settled);
    actions.redraw |= param.live;
  }
  if (session.params().empty()) return;
  if (ImGui::SmallButton("Reset params")) session.resetParams();
  ImGui::Separator();
}

void viewMenu(Session& session) {
  const auto& names = sdfc::viewNames();
  const sdfc::View current = session.request().options.view;
  const auto shown =
      std::find_if(names.begin(), names.end(), [&](const auto& entry) { return entry.second == current; });
  if (!ImGui::BeginCombo("view (V)", shown->first.c_str())) return;
  for (const auto& [name, view] : names)
    if (ImGui::Selectable(name.c_str(), view == current)) session.setView(view);
  ImGui::EndCombo();
}

void mainPanel(Session& session, Controls& controls, const Preview& preview, Actions& actions) {
  ImGui::SetNextWindowPos({margin, margin});
  ImGui::SetNextWindowSizeConstraints({panelWidth, 0},
                                      {panelWidth, ImGui::GetIO().DisplaySize.y - 2 * margin});
  ImGui::Begin("panel", nullptr, overlay);
  ImGui::PushItemWidth(controlWidth);
  paramControls(session, actions);

  const double start = 0, end = 1e6;
  if (!session.request().isScene()) ImGui::SetNextItemWidth(shortTimeWidth);
  ImGui::DragScalar("##time", ImGuiDataType_Double, &controls.time, 0.02F, &start, &end, "%.2f s",
                    ImGuiSliderFlags_AlwaysClamp);
  controls.paused |= ImGui::IsItemActive();
  ImGui::SameLine();
  if (ImGui::Button(controls.paused ? "Play###pause" : "Pause###pause")) controls.paused = !controls.paused;
  if (!session.request().isScene()) {
    ImGui::SameLine();
    actions.rewind |= ImGui::Button("Rewind");
  }
  if (session.request().isScene()) viewMenu(session);
  if (bool packed = !session.request().options.meshTextures; packed || session.hasMeshTextures())
    if (ImGui::Checkbox("Meshes as on Shadertoy (M)", &packed)) session.setMeshTextures(!packed);

  actions.screenshot |= ImGui::Button("Screenshot (S)");
  ImGui::SameLine();
  actions.copyShader |= ImGui::Button("Copy shader (C)");
  if (session.request().isScene()) {
    actions.copyCamera |= ImGui::Button("Copy camera (K)");
    ImGui::SameLine();
    if (ImGui::Button("Reset camera (R)")) controls.orbit = {};
  }
  if (session.compiling())
    ImGui::TextDisabled("compiling...");
  else if (preview.paths() > 1)
    ImGui::TextDisabled("%d paths a pixel, %.1f ms for each", preview.paths(), 1000 * preview.frameSeconds());
  else
    ImGui::TextDisabled("%.1f ms a frame, shown at %.0f%%", 1000 * preview.frameSeconds(),
                        100 * preview.scale());
  ImGui::TextDisabled("Space pauses, H hides this panel");
  if (shaderHasKeys(session)) ImGui::TextDisabled("Hold Ctrl: the shader reads the keys");
  if (!controls.notice.empty()) ImGui::TextWrapped("%s", controls.notice.c_str());
  ImGui::End();
}

void reportPanel(const Session& session) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({margin, screen.y - margin}, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({screen.x - 2 * margin, 0}, {screen.x - 2 * margin, screen.y / 2});
  ImGui::PushStyleColor(ImGuiCol_WindowBg,
                        session.failed() ? IM_COL32(110, 10, 10, 240) : IM_COL32(90, 70, 0, 240));
  ImGui::Begin("report", nullptr, overlay | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(session.report().c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleColor();
}

} // namespace

Actions runPanel(Session& session, Controls& controls, const Preview& preview) {
  const bool scene = session.request().isScene();
  const bool listening = !shaderHasKeys(session) || ImGui::GetIO().KeyCtrl;
  const auto pressed = [&](int glfwKey) { return listening && keyPressed(glfwKey); };
  Actions actions{.rewind = pressed(GLFW_KEY_BACKSPACE),
                  .screenshot = pressed(GLFW_KEY_S),
                  .copyShader = pressed(GLFW_KEY_C),
                  .copyCamera = scene && pressed(GLFW_KEY_K),
                  .quit = pressed(GLFW_KEY_Q)};
  controls.paused ^= pressed(GLFW_KEY_SPACE);
  controls.panelShown ^= pressed(GLFW_KEY_H);
  if (pressed(GLFW_KEY_R)) controls.orbit = {};
  if (const bool packed = !session.request().options.meshTextures;
      scene && pressed(GLFW_KEY_M) && (packed || session.hasMeshTextures() || session.failed()))
    session.setMeshTextures(packed);
  if (scene && pressed(GLFW_KEY_V))
    session.setView(sdfc::View((std::size_t(session.request().options.view) + 1) % sdfc::viewNames().size()));

  if (controls.panelShown) mainPanel(session, controls, preview, actions);
  if (!session.report().empty() && (session.failed() || controls.panelShown)) reportPanel(session);
  if (actions.rewind) controls.time = 0;
  return actions;
}

} // namespace sdfview
