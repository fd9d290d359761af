// Each use of a channel gets its own copy of channel.glsl, with its name in place of `image`, and its channel as `iChannel0`.
vec3 imageWrap(vec2 at, vec2 size) { return vec3(at, 1.0); }
vec4 imageColor(vec4 stored) { return stored; }
