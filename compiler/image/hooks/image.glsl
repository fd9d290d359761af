// Each image gets its own copy of the files beside this folder, with its name in place of `image` and of `bitmap`.
ivec2 bitmapSize(int level) { return ivec2(1); }
vec4 bitmapTexel(ivec2 at, int level) { return vec4(0.0); }

// One of those in wraps.glsl.
vec3 imageWrap(vec2 at, vec2 size) { return vec3(at, 1.0); }
