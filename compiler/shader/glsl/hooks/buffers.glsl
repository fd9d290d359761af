// The canvas's on Shadertoy, and fixed in a host of ours.
vec2 bufferSize() { return iResolution.xy; }
