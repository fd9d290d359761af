// It has only the channels that the scene paints.
struct Surface { float d; vec3 color; float alpha; };

Surface mixSurfaces(Surface a, Surface b, float t, float d) { return a; }
