// The buffers that hold the picture and its bloom.
vec4 keptPicture(ivec2 at) { return vec4(0.0); }
float keptUnlit(ivec2 at) { return 0.0; }
vec3 bloomCell(ivec2 at) { return vec3(0.0); }

// The live picture, with the rays that `framesAtRest` chooses.
void drawFrame(out vec4 fragColor, in vec2 fragCoord) {}

// Of all that the picture depends on.
uint viewHash() { return 0u; }
