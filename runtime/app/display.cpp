#include "runtime/app/display.hpp"

#include "runtime/host/context.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <stdexcept>

namespace sdfview {

Display::Display(const std::string& title, std::array<int, 2> size) {
  if (!glfwInit())
    throw std::runtime_error("there is no display to open a window on\n"
                             "help: `-o out.png` writes a picture, and `--ascii` draws in this terminal");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  window = glfwCreateWindow(size[0], size[1], title.c_str(), nullptr, nullptr);
  if (!window) throw std::runtime_error(missingOpenGl);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);

  // ImGui passes each key on to the callback that it finds in place.
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int modifiers) {
    if (action == GLFW_REPEAT) return;
    static_cast<Display*>(glfwGetWindowUserPointer(from))
        ->keys.push_back({key, action == GLFW_PRESS, (modifiers & GLFW_MOD_CONTROL) != 0});
  });

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetStyle().WindowRounding = 5;
  ImGui::GetStyle().FrameRounding = 3;
  ImGui::GetStyle().WindowBorderSize = 0;
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");

  // Left to ImGui, a quick drag's last move would come in one frame with its release, and be lost.
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    queue(from, {.kind = Event::Kind::Move, .x = x, .y = y});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
    if (button < 3) queue(from, {Event::Kind::Button, button, action});
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
    if (action != GLFW_REPEAT) queue(from, {Event::Kind::Key, key, action, scancode, modifiers});
  });
  double x = 0, y = 0;
  glfwGetCursorPos(window, &x, &y);
  pointer = {float(x), float(y)};
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

void Display::queue(GLFWwindow* from, const Event& event) {
  static_cast<Display*>(glfwGetWindowUserPointer(from))->events.push_back(event);
}

/// Each frame gets a run of moves, or one press or release.
void Display::replayEvents() {
  for (bool moved = false; !events.empty() && (!moved || events.front().kind == Event::Kind::Move);) {
    const Event event = events.front();
    events.pop_front();
    if (event.kind == Event::Kind::Button) buttons[event.code] = event.action == GLFW_PRESS;
    if (event.kind == Event::Kind::Key)
      ImGui_ImplGlfw_KeyCallback(window, event.code, event.scancode, event.action, event.modifiers);
    if (event.kind != Event::Kind::Move) break;
    pointer = {float(event.x), float(event.y)};
    moved = true;
  }
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
  io.MousePos = {pointer[0], pointer[1]};
  std::copy(buttons.begin(), buttons.end(), io.MouseDown);
#else
  io.AddMousePosEvent(pointer[0], pointer[1]);
  for (int button = 0; const bool isDown : buttons) io.AddMouseButtonEvent(button++, isDown);
#endif
}

bool Display::beginFrame(bool idle) {
  keys.clear();
  if (idle && events.empty())
    glfwWaitEventsTimeout(0.07);
  else
    glfwPollEvents();
  if (glfwWindowShouldClose(window)) return false;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  replayEvents();
  ImGui::NewFrame();
  return true;
}

void Display::endFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window);
}

std::array<int, 2> Display::pixels() const {
  int width = 0, height = 0;
  glfwGetFramebufferSize(window, &width, &height);
  return {std::max(width, 1), std::max(height, 1)};
}

void Display::copy(const std::string& text) { glfwSetClipboardString(window, text.c_str()); }

} // namespace sdfview
