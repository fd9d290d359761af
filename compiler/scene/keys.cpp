#include "compiler/scene/keys.hpp"

namespace sdfc {

const std::map<std::string, int>& keyCodes() {
  static const auto codes = [] {
    std::map<std::string, int> all{{"backspace", 8}, {"tab", 9},  {"enter", 13},  {"shift", 16},
                                   {"ctrl", 17},     {"alt", 18}, {"escape", 27}, {"space", 32},
                                   {"left", 37},     {"up", 38},  {"right", 39},  {"down", 40}};
    for (char c = 'a'; c <= 'z'; ++c) all[{c}] = c - 'a' + 'A';
    for (char c = '0'; c <= '9'; ++c) all[{c}] = static_cast<unsigned char>(c);
    return all;
  }();
  return codes;
}

} // namespace sdfc
