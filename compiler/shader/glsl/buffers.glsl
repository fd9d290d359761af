#include "glsl/words.glsl"
#include "shader/glsl/hooks/buffers.glsl"

// Shadertoy's channels have low precision, which is 16 bits on some drivers. This parameter has all 32.
vec4 pixelIn(highp sampler2D from, ivec2 pixel) { return texelFetch(from, pixel, 0); }

// A buffer is a list of texels, row after row.
int bufferRoom() { return min(int(bufferSize().x * bufferSize().y) - 1, 600000); }
int indexAt(ivec2 pixel) { return pixel.y * int(bufferSize().x) + pixel.x; }

// `int(x)` for a whole x under 2^23, which software renderers work out many times sooner.
int wholeOf(float x) { return floatBitsToInt(x + 8388608.0) & 0x7fffff; }

vec4 texelAt(highp sampler2D from, int i) {
  float row = floor((float(i) + 0.5) * (1.0 / bufferSize().x));
  return pixelIn(from, ivec2(i - wholeOf(row * bufferSize().x), wholeOf(row)));
}

// 30 bits in each part of a texel, as ordinary numbers: none is a NaN or a denormal.
vec4 texelOf(ivec4 bits) { return intBitsToFloat(bits + 0x20000000); }
ivec4 bitsIn(vec4 texel) { return max(floatBitsToInt(texel) - 0x20000000, 0); }

// A stamp tells what a buffer was filled from. It stands in the far corner, which a smaller canvas cuts off.
vec4 stampFor(uint hash) { return vec4(1u + (hash >> 12u), hash & 4095u, bufferSize()); }
bool isStampAt(ivec2 pixel) { return pixel == ivec2(bufferSize()) - 1; }
vec4 stampIn(highp sampler2D from) { return pixelIn(from, ivec2(bufferSize()) - 1); }

// These change when a video or a sound does, and when a letter, a digit or an arrow is pressed.
float glimpseOf(highp sampler2D from) {
  float sum = 0.0;
  for (int i = 1; i <= 16; i++) sum += dot(textureLod(from, fract(float(i) * vec2(0.7548777, 0.5698403)), 0.0), vec4(i));
  return sum;
}

float keysHeldIn(highp sampler2D from) {
  float sum = 0.0;
  for (int code = min(iFrame, 0) + 8; code <= 90; code++) sum += sqrt(float(code)) * pixelIn(from, ivec2(code, 0)).x;
  return sum;
}

// Three words of a table, from word i % 4 on.
vec4 texelOfWords(uvec4 these, uvec4 next, int i) {
  i &= 3;
  uvec3 words = uvec3(wordOf(these, i), wordOf(i < 3 ? these : next, i + 1), wordOf(i < 2 ? these : next, i + 2));
  uvec3 tops = (words >> 24u) << uvec3(0, 8, 16);
  return texelOf(ivec4(words & 0xffffffu, tops.x | tops.y | tops.z));
}

uvec3 wordsIn(vec4 texel) {
  uvec4 parts = uvec4(bitsIn(texel));
  return parts.xyz | (parts.www >> uvec3(0, 8, 16)) << 24u;
}

uniform highp sampler3D sdfcTables;
vec4 tableTexel(int i) { return texelFetch(sdfcTables, ivec3(i & 255, (i >> 8) & 255, i >> 16), 0); }

// Three whole numbers, about equal and at most `most`, whose product is at most n.
vec3 splitsWithin(int n, float most) {
  float all = float(n) + 0.5, y = floor(pow(all, 1.0 / 3.0)), z = floor(sqrt(all / y));
  return min(vec3(floor(all / (y * z)), y, z), most);
}

// As many along each axis as `wanted`, or else fewer in about that proportion, so that there are at most n in all.
vec3 countsWithin(int n, vec3 wanted) {
  float all = float(max(n, 1)) + 0.5, share = all / (wanted.x * wanted.y * wanted.z);
  if (share > 1.0) return wanted;
  float x = floor(clamp(wanted.x * pow(share, 1.0 / 3.0), 1.0, all));
  float y = floor(clamp(sqrt(all / x * wanted.y / wanted.z), 1.0, all / x));
  return vec3(x, y, floor(all / (x * y)));
}

// The place of cell i in a grid with these counts, and back.
vec3 placeIn(vec3 counts, int i) {
  float row = floor((float(i) + 0.5) / counts.x), layer = floor((row + 0.5) / counts.y);
  return vec3(float(i) - row * counts.x, row - layer * counts.y, layer);
}

float numberIn(vec3 counts, vec3 place) { return place.x + counts.x * (place.y + counts.y * place.z); }
