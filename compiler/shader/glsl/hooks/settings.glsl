// Those from the camera, the fog and the post are variables if they change with time.
const vec3 CAMERA_POSITION = vec3(0, 0, 5), CAMERA_TARGET = vec3(0), CAMERA_UP = vec3(0, 1, 0), FOG_COLOR = vec3(1);
const float CAMERA_FOV = 0.6, CAMERA_FLOOR = 0.0, FRAME_WIDTH = 1.0, APERTURE = 0.1, FOCUS = 0.0;
const float FOG_DENSITY = 0.1, FOG_HEIGHT = 1.0, SHAFTS = 1.0, EXPOSURE = 0.0, BLOOM = 1.0, VIGNETTE = 0.5;
const float SIZE = 1.0, FAR = 50.0, OCCLUSION_REACH = 0.2, PENUMBRA_REACH = 2.0, CONTOUR = 0.1;
const int STEPS = 400, SHADOW_STEPS = 160, OCCLUSION_SAMPLES = 4, LIGHTS = 1, BOUNCES = 1, ANTIALIAS = 2, ALL_LAYERS = 3;
const bool CULLING = true, SMOOTH_EDGES = true;

// These are decided before printing, and so is each `if` that asks them.
const bool ORBITS = true, SMOOTHS = true, REFINES = true, DENOISES = true, TRANSPARENT = true, KEEPS_RADIANCE = true, PACKS_UNLIT = true;
const bool HAS_FLOOR = true, HAS_WALLS = true, BACKS_OUT = true;
const bool IN_STUDIO = true, SKY_HAS_DETAIL = true, AIMS_AT_SKY = true, UNLIT = true, SHADOW_ONLY = true, RAMPS = true, PANORAMA = true;

// For how many frames the view has not changed, where the picture adds up.
float framesAtRest;

// Sets what changes from frame to frame.
void animate() {}

// Counters for the views that show work.
float evals, stepsTaken;
