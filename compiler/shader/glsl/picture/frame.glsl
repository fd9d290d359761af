#include "shader/glsl/picture/unlit.glsl"

void drawPicture(out vec4 fragColor, in vec2 fragCoord) {
  drawFrame(fragColor, fragCoord);
  fragColor.rgb = withUnlit(fragColor.rgb, drawnUnlit(), 0.5);
}
