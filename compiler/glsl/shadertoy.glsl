#version 300 es
precision highp float;
precision highp int;
precision mediump sampler3D;
#define HW_PERFORMANCE 1
uniform vec3 iResolution;
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
uniform vec4 iCh0, iCh1, iCh2, iCh3; // Only the names: the site keeps them for itself.
uniform vec2 ifFragCoordOffsetUniform;
out vec4 shadertoy_out_color;
void st_assert(bool condition) {}
void st_assert(bool condition, int channel) {}
void mainImage(out vec4 color, in vec2 fragCoord);
void main() {
  vec4 color = vec4(1.0);
  mainImage(color, gl_FragCoord.xy + ifFragCoordOffsetUniform);
  shadertoy_out_color = color;
}
