#include "runtime/app/key_codes.hpp"

#include <GLFW/glfw3.h>

#include <map>

namespace sdfview {

std::optional<int> browserKeyCode(int glfwKey) {
  if (glfwKey == GLFW_KEY_UNKNOWN) return std::nullopt;
  // GLFW names a key by its place, and a browser by the letter that the user's layout puts there.
  if (const char* name = glfwGetKeyName(glfwKey, 0); name && name[0] >= 'a' && name[0] <= 'z')
    return name[0] - 'a' + 'A';

  struct Run {
    int first, last, firstCode;
  };
  for (const Run& run : {Run{GLFW_KEY_A, GLFW_KEY_Z, 65}, Run{GLFW_KEY_0, GLFW_KEY_9, 48},
                         Run{GLFW_KEY_KP_0, GLFW_KEY_KP_9, 96}, Run{GLFW_KEY_F1, GLFW_KEY_F24, 112}})
    if (glfwKey >= run.first && glfwKey <= run.last) return run.firstCode + glfwKey - run.first;

  static const std::map<int, int> codes{{GLFW_KEY_BACKSPACE, 8},
                                        {GLFW_KEY_TAB, 9},
                                        {GLFW_KEY_ENTER, 13},
                                        {GLFW_KEY_KP_ENTER, 13},
                                        {GLFW_KEY_LEFT_SHIFT, 16},
                                        {GLFW_KEY_RIGHT_SHIFT, 16},
                                        {GLFW_KEY_LEFT_CONTROL, ctrlKeyCode},
                                        {GLFW_KEY_RIGHT_CONTROL, ctrlKeyCode},
                                        {GLFW_KEY_LEFT_ALT, 18},
                                        {GLFW_KEY_RIGHT_ALT, 18},
                                        {GLFW_KEY_PAUSE, 19},
                                        {GLFW_KEY_CAPS_LOCK, 20},
                                        {GLFW_KEY_ESCAPE, 27},
                                        {GLFW_KEY_SPACE, 32},
                                        {GLFW_KEY_PAGE_UP, 33},
                                        {GLFW_KEY_PAGE_DOWN, 34},
                                        {GLFW_KEY_END, 35},
                                        {GLFW_KEY_HOME, 36},
                                        {GLFW_KEY_LEFT, 37},
                                        {GLFW_KEY_UP, 38},
                                        {GLFW_KEY_RIGHT, 39},
                                        {GLFW_KEY_DOWN, 40},
                                        {GLFW_KEY_INSERT, 45},
                                        {GLFW_KEY_DELETE, 46},
                                        {GLFW_KEY_KP_MULTIPLY, 106},
                                        {GLFW_KEY_KP_ADD, 107},
                                        {GLFW_KEY_KP_SUBTRACT, 109},
                                        {GLFW_KEY_KP_DECIMAL, 110},
                                        {GLFW_KEY_KP_DIVIDE, 111},
                                        {GLFW_KEY_SEMICOLON, 186},
                                        {GLFW_KEY_EQUAL, 187},
                                        {GLFW_KEY_COMMA, 188},
                                        {GLFW_KEY_MINUS, 189},
                                        {GLFW_KEY_PERIOD, 190},
                                        {GLFW_KEY_SLASH, 191},
                                        {GLFW_KEY_GRAVE_ACCENT, 192},
                                        {GLFW_KEY_LEFT_BRACKET, 219},
                                        {GLFW_KEY_BACKSLASH, 220},
                                        {GLFW_KEY_RIGHT_BRACKET, 221},
                                        {GLFW_KEY_APOSTROPHE, 222}};
  const auto code = codes.find(glfwKey);
  return code == codes.end() ? std::nullopt : std::optional(code->second);
}

} // namespace sdfview
