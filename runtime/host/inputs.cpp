#include "runtime/host/inputs.hpp"

namespace sdfview {

void Keyboard::press(int key) {
  if (texels[Down][key] != 0) return;
  texels[Down][key] = texels[Pressed][key] = 255;
  texels[Toggled][key] ^= 255;
}

Inputs Inputs::resized(int newWidth, int newHeight) const {
  Inputs result = *this;
  result.width = newWidth;
  result.height = newHeight;
  for (int i = 0; i < 4; ++i)
    result.mouse[i] *= i % 2 ? double(newHeight) / height : double(newWidth) / width;
  return result;
}

} // namespace sdfview
