struct Instance { int kind; mat2x3 box; };

// The shapes that a query's field holds. Each field is there only if the scene needs it.
struct Subset { uint mask0; bool isInside, isInstance; Instance row; };

Subset allShapes() { return Subset(~0u, false, false, Instance(0, mat2x3(0.0))); }
Instance instanceRow(int i) { return Instance(0, mat2x3(0.0)); }
