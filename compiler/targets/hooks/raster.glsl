uniform mat4 iView, iProjection;
uniform vec2 iViewportOrigin;
vec4 sdfcColor;
const float CLIP_NEAR = -1.0;
