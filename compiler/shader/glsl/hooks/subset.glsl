struct Instance { int kind; mat2x3 box; };

// The shapes that a ray's field holds. Each field is there only if the scene reads it.
struct Subset { uint mask0; float reach, near, last, flare, girth; vec3 heading; bool isOnPart, isOneWay, isInside; vec3 cell; Instance row; int medium; };

Subset allShapes() { return Subset(~0u, 1e20, 0.0, 0.0, 0.0, 0.0, vec3(0.0), false, false, false, vec3(0.0), Instance(0, mat2x3(0.0)), 0); }
Instance instanceRow(int i) { return Instance(0, mat2x3(0.0)); }
