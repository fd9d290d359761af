uniform mat4 iView, iProjection;
uniform vec2 iViewportOrigin;
vec4 sdfcColor;
