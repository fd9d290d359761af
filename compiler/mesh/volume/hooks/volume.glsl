// Each mesh gets its own copy of the files beside this folder, with its name in place of `volume`.
const vec3 volumeExtent = vec3(8.0), volumeHalf = vec3(1.0);
const float volumeVoxel = 0.25, volumeReach = 2.0, volumeUnit = 1.0, volumeDetailUnit = 1.0;
const int volumeWidth = 3, volumeHeight = 3, volumeFirstBrick = 27, volumeAcross = 32;
uint volumeWord(int i) { return 0u; }
