// The grid's box, how many cells lie along each axis, and the sides of one.
const vec3 BAKED_LOW = vec3(-1.0), BAKED_SIZE = vec3(2.0), BAKED_COUNTS = vec3(8.0), BAKED_CELL = vec3(0.25);
// The most that the field changes over a unit of distance.
const float BAKED_SLOPE = 1.0;

float fieldToBake(vec3 p) { return 0.0; }
vec4 bakedTexel(int i) { return vec4(0.0); }
int bakedTexelRoom() { return 1000; }
