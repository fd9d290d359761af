#pragma once

#include <array>
#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace sdfview {

/// A window with an OpenGL context and Dear ImGui.
class Display {
public:
  Display(const std::string& title, std::array<int, 2> size);
  Display(const Display&) = delete;
  ~Display();

  /// Takes input, waiting a little for some if `idle`. False once the window is closed.
  bool beginFrame(bool idle);
  /// Draws the panels over the picture, and shows both.
  void endFrame();
  std::array<int, 2> pixels() const;
  void copy(const std::string& text);

  struct KeyChange {
    /// GLFW's name for it.
    int key = 0;
    bool down = false, withCtrl = false;
  };
  /// What came with this frame.
  const std::vector<KeyChange>& keyChanges() const { return keys; }

private:
  struct Event {
    enum class Kind { Move, Button, Key } kind;
    int code = 0, action = 0, scancode = 0, modifiers = 0;
    double x = 0, y = 0;
  };
  static void queue(GLFWwindow* from, const Event& event);
  void replayEvents();

  GLFWwindow* window = nullptr;
  /// We see only the state at each frame, and on a slow renderer a whole click fits between
  /// two.
  std::deque<Event> events;
  std::vector<KeyChange> keys;
  std::array<float, 2> pointer{-1, -1};
  std::array<bool, 3> buttons{};
};

} // namespace sdfview
