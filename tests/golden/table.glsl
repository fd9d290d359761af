// Made by sdfc. Paste it into Shadertoy's Image tab, and drag to orbit.

// ---- Settings ----
const vec3 CAMERA_POSITION = vec3(13.48, 6.84, 18.31);
const vec3 CAMERA_TARGET = vec3(4.52, 0.0, 4.47);
const float CAMERA_FOV = 0.6;
const vec3 COLOR = vec3(0.46, 0.44, 0.41);
const float ROUGHNESS = 0.45;
const float OCCLUSION_REACH = 0.3; // shapes are culled for these reaches: lower them freely,
const float PENUMBRA_REACH = 3.0; // but raising them can show the bounds
const int STEPS = 400, SHADOW_STEPS = 160, OCCLUSION_SAMPLES = 4;

// ---- Shapes and operators ----
float sdSphere(vec3 p, float radius) {
  return length(p) - radius;
}

// Counted from iFrame, so that drivers do not unroll loops.
#define ZERO min(iFrame, 0)

const float NOTHING = 1e20;

vec2 mousePosition() {
  return iMouse == vec4(0.0) ? vec2(0.5) : clamp(iMouse.xy / iResolution.xy, 0.0, 1.0);
}

vec3 rotateAbout(vec3 p, vec3 axis, float a) { return mix(dot(axis, p) * axis, p, cos(a)) + sin(a) * cross(axis, p); }
vec3 nonzero(vec3 scale) { return mix(scale, vec3(1e-9), lessThan(abs(scale), vec3(1e-9))); }
float leastOf(vec3 v) { return min(v.x, min(v.y, v.z)); }

// Whether p is in the box or within reach of it.
bool near(vec3 p, vec3 low, vec3 high, float reach) {
  return length(max(max(low - p, p - high), 0.0)) <= max(reach, 0.0);
}

bool nearBox(vec3 p, mat2x3 box, float margin, float reach) { return near(p, box[0] - margin, box[1] + margin, reach); }

// ---- The scene ----
const uvec2 partShapes[100] = uvec2[](
  uvec2(2292646886u,2915936u),uvec2(3370158910u,3945316u),uvec2(179578845u,93338u),uvec2(2147492491u,2803490u),uvec2(1420534799u,1850687u),uvec2(2345339739u,3166738u),
  uvec2(1389762977u,1213005u),uvec2(305371540u,330829u),uvec2(75869899u,72652u),uvec2(2207135682u,3417732u),uvec2(1214363373u,1255746u),uvec2(1241557844u,1701846u),
  uvec2(385624730u,19988u),uvec2(2522266510u,2135541u),uvec2(2486709242u,3104316u),uvec2(266449821u,233021u),uvec2(2624294365u,3373372u),uvec2(1594462007u,1194327u),
  uvec2(466846388u,492022u),uvec2(558826709u,485569u),uvec2(3840087374u,3726236u),uvec2(1491214288u,1162976u),uvec2(2688585722u,2942665u),uvec2(2650709875u,2294441u),
  uvec2(2706091529u,2779512u),uvec2(535996301u,261223u),uvec2(564505802u,7833u),uvec2(1623503166u,1493545u),uvec2(604288553u,168256u),uvec2(2768319363u,2706581u),
  uvec2(2815506618u,3104553u),uvec2(2751740069u,2573893u),uvec2(2147763633u,2097905u),uvec2(3261775939u,3524737u),uvec2(90586536u,168731u),uvec2(1143916713u,1543421u),
  uvec2(2471255887u,3088719u),uvec2(2363508424u,2585618u),uvec2(3429325338u,4184821u),uvec2(138068916u,660922u),uvec2(3233871100u,4194303u),uvec2(3305237126u,3929968u),
  uvec2(3263947335u,3745488u),uvec2(3242520088u,3516086u),uvec2(2401826054u,2904628u),uvec2(2503401548u,2289776u),uvec2(2312929279u,2517220u),uvec2(1283453772u,1129915u),
  uvec2(519065206u,157019u),uvec2(406111387u,137372u),uvec2(3717416330u,3557070u),uvec2(1536903011u,1226639u),uvec2(1686684149u,1536605u),uvec2(2695744353u,2360724u),
  uvec2(628313891u,57621u),uvec2(1676985301u,1321998u),uvec2(2796213664u,3138643u),uvec2(2581291940u,3304451u),uvec2(3836336046u,3858464u),uvec2(3766506333u,3692332u),
  uvec2(2509829279u,2618257u),uvec2(3905059724u,4037561u),uvec2(514521948u,495447u),uvec2(2699721130u,3110151u),uvec2(3945210177u,3705687u),uvec2(1845466611u,1423628u),
  uvec2(2839249524u,2696320u),uvec2(2936607899u,2973980u),uvec2(2110455808u,1678890u),uvec2(4204531449u,3979543u),uvec2(2974520234u,3386242u),uvec2(2053609516u,1131209u),
  uvec2(2849911460u,2716896u),uvec2(1885546797u,1975689u),uvec2(2906727087u,2390144u),uvec2(1794780856u,1776585u),uvec2(1026729910u,377539u),uvec2(2076452089u,1033331u),
  uvec2(3084398802u,3110178u),uvec2(2085924282u,922753u),uvec2(2860430216u,2771104u),uvec2(1824441303u,1036927u),uvec2(1875761005u,1117753u),uvec2(2846572807u,3015110u),
  uvec2(3091025475u,2971183u),uvec2(3169470667u,2934316u),uvec2(2120791560u,1252963u),uvec2(3105767736u,2767868u),uvec2(2842844281u,3245689u),uvec2(888890529u,337722u),
  uvec2(2837607614u,2798417u),uvec2(767454395u,0u),uvec2(2036521110u,1738705u),uvec2(3221221616u,3140584u),uvec2(1979214354u,821050u),uvec2(4219071649u,3770338u),
  uvec2(766311024u,569325u),uvec2(1055980314u,542065u),uvec2(1920760569u,1495521u),uvec2(1870263537u,1970944u));

// One of 100 shapes that share their code.
struct PartRow { int kind; vec4 offset; vec4 size; mat2x3 box; };

PartRow partRow(int i) {
  PartRow row;
  uvec2 w = partShapes[i];
  row.kind = int(0u);
  row.offset = vec4(float(int(w.x & 32767u)) * 0.00027187404 + 0.056955636, 0.0, float(int(w.x >> 15u & 32767u)) * 0.00027226692 + 0.004178345, 0.0);
  row.size = vec4(float(int(w.y & 4194303u)) * 2.2892074e-08 + 0.20031895, 0.0, 0.0, 0.0);
  vec3 centre = row.offset.xyz + vec3(0.0, 0.0, 0.0), extent = vec3(float(int(w.x >> 30u)) * 0.032005433 + 0.22035083, float(int(w.x >> 30u)) * 0.032005433 + 0.22035083, float(int(w.x >> 30u)) * 0.032005433 + 0.22035083);
  row.box = mat2x3(centre - extent, centre + extent);
  return row;
}

const uvec2 partNodes[34] = uvec2[](
  uvec2(2617180167u,4294901760u),uvec2(4294163200u,3880065210u),uvec2(1281687560u,3813940395u),uvec2(2539614727u,3390715365u),uvec2(1191117192u,4294901760u),uvec2(2616615568u,3992130060u),
  uvec2(4098996992u,3880065210u),uvec2(4293311344u,3475910865u),uvec2(4193505791u,65535u),uvec2(389480456u,3813940395u),uvec2(1127167256u,2309977680u),uvec2(358420575u,2794805610u),
  uvec2(1281706590u,2189393280u),uvec2(2030075911u,2709151365u),uvec2(2317709858u,3390715365u),uvec2(2051904343u,1561961190u),uvec2(2539627632u,2189852025u),uvec2(8520072u,3001503000u),
  uvec2(1052125076u,4276617495u),uvec2(31916757u,4294901760u),uvec2(1191128530u,1803654270u),uvec2(1854828694u,3063957855u),uvec2(2324665744u,752997150u),uvec2(2462086580u,3646170795u),
  uvec2(2616615678u,3992130060u),uvec2(3056253701u,3351066690u),uvec2(4095008512u,3880065210u),uvec2(3142696523u,1440983580u),uvec2(4048420177u,2200730835u),uvec2(3097738608u,2017101765u),
  uvec2(4153409398u,1932233940u),uvec2(3454450633u,2462477625u),uvec2(4292802241u,3475910865u),uvec2(4193505791u,65535u));

// A box of the tree over them, level by level.
mat2x3 partBox(int i) {
  uvec2 w = partNodes[i];
  return mat2x3(vec3(float(int(w.x & 255u)) * 0.031892046 - 0.20719294, float(int(w.y & 65535u)) * 7.766428e-07 - 0.3217316, float(int(w.x >> 8u & 255u)) * 0.030728403 - 0.28571466),
                vec3(float(int(w.x >> 16u & 255u)) * 0.030901179 + 1.3689911, float(int(w.y >> 16u)) * 7.766428e-07 + 0.27083433, float(int(w.x >> 24u)) * 0.032301083 + 0.9863825));
}

float partField(PartRow row, vec3 p) {
  return sdSphere(p - row.offset.xyz, row.size.x);
}

// The distance from p to the scene, or less. It is negative inside.
float map(vec3 p) {
  float d = NOTHING;
  for (int node1 = ZERO; node1 < 2; node1++) if (nearBox(p, partBox(node1), 0.3, d - 0.3))
  for (int node2 = 4 * node1; node2 < min(4 * node1 + 4, 7); node2++) if (nearBox(p, partBox(node2 + 2), 0.3, d - 0.3))
  for (int node3 = 4 * node2; node3 < min(4 * node2 + 4, 25); node3++) if (nearBox(p, partBox(node3 + 9), 0.3, d - 0.3))
  for (int i = 4 * node3; i < min(4 * node3 + 4, 100); i++) {
    PartRow row = partRow(i);
    if (nearBox(p, row.box, 0.3, d - 0.3)) {
      d = min(d, partField(row, p));
    }
  }
  return d;
}

// The rows nearest to the last probe and to the last hit.
int nearestPart, hitPart;

// ---- Marching ----
// A ray, ready for testing against bounds grown by a margin.
struct Beam { vec3 origin, ray, perUnit; float end, margin; };

Beam beamAlong(vec3 origin, vec3 ray, float end, float margin) { return Beam(origin, ray, 1.0 / nonzero(ray), end, margin); }

// Where it enters and leaves a box. It misses if those are out of order.
vec2 crossing(Beam beam, vec3 low, vec3 high) {
  vec3 a = (low - (beam.origin + beam.margin)) * beam.perUnit, b = (high - (beam.origin - beam.margin)) * beam.perUnit;
  return vec2(max(-leastOf(-min(a, b)), 0.0), min(leastOf(max(a, b)), beam.end));
}

bool crosses(Beam beam, vec3 low, vec3 high) {
  vec2 span = crossing(beam, low, high);
  return span.x <= span.y;
}

bool crossesBox(Beam beam, mat2x3 box) { return crosses(beam, box[0], box[1]); }

// How near a surface counts as on it, after a distance t: a small part of a pixel.
float tolerance(float t) { return 0.0006 + 0.0002 * t; }

float penumbraWidth(float t, float softness) { return softness * min(t, PENUMBRA_REACH); }
const mat4x3 CORNERS = mat4x3(1, -1, -1, -1, -1, 1, -1, 1, -1, 1, 1, 1); // of a tetrahedron

// Sphere tracing (Hart). It stops just short of the surface, so that touching faces leave no seam in the normal.
float marchPart(PartRow row, vec3 origin, vec3 ray, float t, float end) {
  for (int i = ZERO; i < STEPS && t < end; i++) {
    float d = partField(row, origin + ray * t);
    if (d < tolerance(t)) return max(t + d - tolerance(t), 0.0);
    t += d;
  }
  return t < end ? t : NOTHING;
}

// Lowers `light` to the ray's closest miss, as a share of the penumbra's width (after Quilez).
float penumbraPart(PartRow row, vec3 origin, vec3 ray, float t, float end, float softness, float light) {
  for (int i = ZERO; i < SHADOW_STEPS && t < end && light > 0.05; i++) {
    float d = partField(row, origin + ray * t), width = penumbraWidth(t, softness);
    light = min(light, d / width);
    t += max(d - 0.3 * width, 0.15 * width);
  }
  return light;
}

float trace(vec3 origin, vec3 ray) {
  float end = distance(origin, vec3(4.52, 0.0, 4.47)) + 7.7, t = end;
  Beam beam = beamAlong(origin, ray, t, 2.0 * tolerance(t));
  for (int node1 = ZERO; node1 < 2; node1++) if (crossesBox(beam, partBox(node1)))
  for (int node2 = 4 * node1; node2 < min(4 * node1 + 4, 7); node2++) if (crossesBox(beam, partBox(node2 + 2)))
  for (int node3 = 4 * node2; node3 < min(4 * node2 + 4, 25); node3++) if (crossesBox(beam, partBox(node3 + 9)))
  for (int i = 4 * node3; i < min(4 * node3 + 4, 100); i++) {
    PartRow row = partRow(i);
    vec2 inside = crossing(beam, row.box[0], row.box[1]);
    if (inside.x <= inside.y) beam.end = t = min(t, marchPart(row, origin, ray, inside.x, inside.y));
  }
  return t < end ? t : NOTHING;
}

float shadow(vec3 origin, vec3 ray, float end, float softness) {
  float start = 0.12 * OCCLUSION_REACH, light = 1.0;
  end = min(end, distance(origin, vec3(4.52, 0.0, 4.47)) + 7.7);
  Beam beam = beamAlong(origin, ray, end, 1.0 * penumbraWidth(end, softness));
  for (int node1 = ZERO; node1 < 2; node1++) if (crossesBox(beam, partBox(node1)))
  for (int node2 = 4 * node1; node2 < min(4 * node1 + 4, 7); node2++) if (crossesBox(beam, partBox(node2 + 2)))
  for (int node3 = 4 * node2; node3 < min(4 * node2 + 4, 25); node3++) if (crossesBox(beam, partBox(node3 + 9)))
  for (int i = 4 * node3; i < min(4 * node3 + 4, 100); i++) {
    PartRow row = partRow(i);
    vec2 inside = crossing(beam, row.box[0], row.box[1]);
    if (inside.x <= inside.y) light = penumbraPart(row, origin, ray, max(inside.x, start), inside.y, softness, light);
    if (light <= 0.05) beam.end = -1.0;
  }
  return smoothstep(0.05, 1.0, light);
}

// The field at four points around p, as far as shapes within reach of p make it.
vec4 probe(vec3 p, mat4x3 offsets, float reach) {
  vec4 d = vec4(NOTHING);
  Beam beam = beamAlong(p, vec3(1.0), 0.0, 1.0 * reach);
  nearestPart = -1;
  for (int node1 = ZERO; node1 < 2; node1++) if (crossesBox(beam, partBox(node1)))
  for (int node2 = 4 * node1; node2 < min(4 * node1 + 4, 7); node2++) if (crossesBox(beam, partBox(node2 + 2)))
  for (int node3 = 4 * node2; node3 < min(4 * node2 + 4, 25); node3++) if (crossesBox(beam, partBox(node3 + 9)))
  for (int i = 4 * node3; i < min(4 * node3 + 4, 100); i++) {
    PartRow row = partRow(i);
    if (crossesBox(beam, row.box)) {
      float before = d.x;
      for (int j = ZERO; j < 4; j++) d[j] = min(d[j], partField(row, p + offsets[j]));
      if (d.x < before) nearestPart = i;
    }
  }
  return d;
}

// The field's gradient, from the corners of a tetrahedron, and in w how open the surface is to the sky:
// less where the field rises more slowly along the normal than the distance does. One loop keeps the code small.
vec4 survey(vec3 p, float t) {
  vec3 slope = vec3(0.0, 1e-9, 0.0);
  float open = 1.0, fine = 0.3 * tolerance(t);
  for (int i = ZERO; i <= OCCLUSION_SAMPLES / 4; i++) {
    vec3 n = normalize(slope);
    vec4 h = (vec4(4 * i) - vec4(3, 2, 1, 0)) * OCCLUSION_REACH / float(OCCLUSION_SAMPLES);
    float lift = i == 0 ? 0.0 : OCCLUSION_REACH;
    vec4 d = probe(p + n * lift, i == 0 ? CORNERS * fine : outerProduct(n, h - lift), lift + 10.0 * fine);
    if (i == 0) hitPart = nearestPart;
    if (i == 0) slope += CORNERS * d / (4.0 * fine);
    else open -= dot(clamp(1.0 - d / h, 0.0, 1.0), vec4(0.9)) / float(OCCLUSION_SAMPLES);
  }
  return vec4(slope, open);
}

// ---- Light ----
struct Light { vec3 toward, color; float range, softness; };
Light sun(vec3 direction, vec3 color, float softness) { return Light(normalize(direction), color, NOTHING, softness); }

vec3 background(vec3 ray) {
  return mix(vec3(0.62, 0.68, 0.76), ray.y > 0.0 ? vec3(0.16, 0.32, 0.7) : vec3(0.02, 0.07, 0.2), 1.0 - exp(-5.0 * abs(ray.y)));
}

Light lightAt(int i, vec3 p) {
  return sun(vec3(-0.3, 0.8, 0.55), vec3(1.0, 0.94, 0.84), 0.06);
}

// The background's light on a surface.
vec3 ambient(vec3 n) {
  vec3 horizon = background(vec3(0.0, 0.0, -1.0));
  return 0.02 + 0.3 * mix(0.4 * horizon.ggg, background(vec3(0.0, 1.0, 0.0)) + horizon, 0.5 + 0.5 * n.y);
}

// Lambert's diffuse light and a GGX highlight for each light, then the background's share.
vec3 shade(vec3 p, vec3 n, vec3 ray, float open) {
  vec3 diffuse = COLOR, specular = vec3(0.04);
  float rough = clamp(ROUGHNESS, 0.08, 1.0), spread = rough * rough * rough * rough;
  vec3 gloss = mix(specular, max(specular, 1.0 - rough), pow(1.0 - min(abs(dot(n, ray)), 0.999), 5.0));
  vec3 color = diffuse * ambient(n) + gloss * mix(background(reflect(ray, n)), ambient(n), rough);
  color *= open;
  for (int i = ZERO; i < 1; i++) {
    Light light = lightAt(i, p);
    float facing = max(dot(n, light.toward), 0.0);
    if (facing > 0.0) facing *= shadow(p, light.toward, light.range, light.softness);
    vec3 halfway = normalize(light.toward - 0.999 * ray);
    float peak = dot(n, halfway) * dot(n, halfway) * (spread - 1.0) + 1.0, edge = max(dot(halfway, light.toward), 0.3);
    color += light.color * facing * (diffuse + specular * spread / (4.0 * peak * peak * edge * edge));
  }
  return color;
}

// Leaves ordinary colours alone, rolls bright ones off towards white, and applies gamma.
vec3 toDisplay(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8)), kept = 1.0 - 0.04 / (peak - 0.6);
  color = mix(vec3(kept), color * kept / peak, 1.0 / (1.0 + 0.2 * (peak - kept)));
  return pow(max(color, 0.0), vec3(1.0 / 2.2));
}

// ---- The picture ----
// The light along a ray, and the distance to its hit.
vec3 radiance(vec3 origin, vec3 ray, out float t) {
  t = trace(origin, ray);
  if (t == NOTHING) return background(ray);
  vec4 around = survey(origin + ray * t, t);
  vec3 p = origin + ray * t, n = normalize(around.xyz);
  return shade(p, n, ray, around.w);
}

// What the screen shows for a ray, and the distance to its hit, which is negative for a miss.
vec3 render(vec3 origin, vec3 ray, out float t) {
  vec3 color = toDisplay(radiance(origin, ray, t));
  if (t == NOTHING) t = -1.0;
  return color;
}

// The camera's right, up and backward directions, turned about its target by a yaw and a pitch.
mat3 cameraAxes(vec3 offset, vec3 up, vec2 turn) {
  vec3 side = cross(up, offset);
  float pitch = clamp(atan(dot(up, offset), length(side)) + turn.y, -1.5707, 1.5707);
  if (length(side) < 1e-6 * length(offset)) side = cross(up, abs(up.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0));
  side = rotateAbout(normalize(side), up, turn.x);
  vec3 back = cos(pitch) * cross(side, up) + sin(pitch) * up;
  return mat3(side, cross(back, side), back);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 target = CAMERA_TARGET, offset = CAMERA_POSITION - target;
  mat3 axes = cameraAxes(offset, vec3(0.0, 1.0, 0.0), (0.5 - mousePosition()) * vec2(6.2831853, 2.5));
  float t, zoom = 2.0 * tan(0.5 * CAMERA_FOV) / iResolution.y;
  vec2 uv = (fragCoord - 0.5 * iResolution.xy) * zoom;
  fragColor = vec4(render(target + axes[2] * length(offset), axes * normalize(vec3(uv, -1.0)), t), 1.0);
}
