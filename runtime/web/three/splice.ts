// Puts a scene into one of three.js's own shaders. The box is only where rays start: each fragment marches, and then
// runs three's vertex chunks on its hit, so that all that follows takes the hit for a point of a mesh.
import { ShaderChunk, type WebGLProgramParametersWithUniforms } from "three";

export type Use = "color" | "depth" | "distance";

const vertexShader = /* glsl */ `
uniform bool sdfcIsEndless;
varying vec4 sdfcClip;
void main() {
  sdfcClip = sdfcIsEndless ? vec4(sign(position.xy), 0.0, 1.0) : projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  // The far plane must not cut the box, since the hit may be nearer.
  float near = abs(projectionMatrix[3][2]) / 1024.0;
  gl_Position = vec4(sdfcClip.xy, projectionMatrix[2][3] == 0.0 || sdfcIsEndless ? 0.5 : 0.5 * sdfcClip.w - near, sdfcClip.w);
}`;

const inputs = /* glsl */ `
varying vec4 sdfcClip;
#undef varying
#define varying
#undef FLIP_SIDED
#define HAS_NORMAL
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
uniform vec3 sdfcLow, sdfcHigh, iResolution, iChannelResolution[4];
uniform float iTime;
uniform int iFrame;
uniform vec4 iMouse;
uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
`;

const shadowMatrices = /* glsl */ `
#if NUM_SPOT_LIGHT_COORDS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if defined(USE_SHADOWMAP) && NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif
`;

const asVertex: Record<Use, string> = {
  color: /* glsl */ `
  vec3 objectNormal = sdfcContact.normal;
  #include <defaultnormal_vertex>
  #include <normal_vertex>
  #include <logdepthbuf_vertex>
  vViewPosition = -mvPosition.xyz;
  #include <worldpos_vertex>
  #include <shadowmap_vertex>
  #include <fog_vertex>`,
  depth: /* glsl */ `
  #include <logdepthbuf_vertex>
  vHighPrecisionZW = gl_Position.zw;`,
  distance: "vWorldPosition = (modelMatrix * vec4(transformed, 1.0)).xyz;",
};

function marcher(use: Use): string {
  const ray = "origin + start * direction, direction, end - start, width + spread * start, spread";
  return /* glsl */ `
#if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
const vec2 sdfcClipRange = vec2(1.0, 0.0), sdfcToDepth = vec2(1.0, 0.0);
#else
const vec2 sdfcClipRange = vec2(-1.0, 1.0), sdfcToDepth = vec2(0.5, 0.5);
#endif
#define gl_Position sdfcPosition
vec4 sdfcPosition;
float sdfcDepth;
sdfc_Contact sdfcContact;

bool sdfcMarch() {
  mat4 toEye = inverse(projectionMatrix), toOwn = inverse(modelViewMatrix);
  vec2 place = sdfcClip.xy / sdfcClip.w;
  vec4 first = toEye * vec4(place, sdfcClipRange.x, 1.0), last = toEye * vec4(place, sdfcClipRange.y, 1.0);
  first /= first.w;
  vec3 way = mat3(toOwn) * (projectionMatrix[2][3] == 0.0 ? vec3(0.0, 0.0, -1.0) : first.xyz / -first.z);
  vec3 origin = (toOwn * first).xyz, direction = normalize(way);
  float width = length(dFdy(origin)), spread = length(dFdy(direction));

  vec3 nonzero = mix(direction, vec3(1e-12), equal(direction, vec3(0.0)));
  vec3 low = (sdfcLow - origin) / nonzero, high = (sdfcHigh - origin) / nonzero, enters = min(low, high), leaves = max(low, high);
  float start = max(max(enters.x, enters.y), max(enters.z, 0.0)), end = min(min(leaves.x, leaves.y), leaves.z);
  end = min(end, length(way) * (first.z - last.z / max(last.w, 1e-9)));
  #if NUM_CLIPPING_PLANES > 0
  for (int i = 0; i < UNION_CLIPPING_PLANES; i++) {
    float rise = dot(clippingPlanes[i].xyz, mat3(modelViewMatrix) * direction), height = dot(clippingPlanes[i], first);
    if (rise > 0.0) start = max(start, width - height / rise);
    if (rise < 0.0) end = min(end, -height / rise);
  }
  #endif
  sdfcContact = sdfc_Contact(-1.0, -direction, vec3(0.0), vec3(0.0), 1.0, 0.0, 1.0);
  if (start < end) ${use === "color" ? "sdfcContact = sdfc_meet" : "sdfcContact.t = sdfc_farSide"}(${ray});

  vec3 transformed = origin + (start + max(sdfcContact.t, 0.0)) * direction;
  #include <project_vertex>
  #include <clipping_planes_vertex>
  ${asVertex[use]}
  gl_FragDepth = sdfcDepth = clamp(gl_Position.z / gl_Position.w * sdfcToDepth.x + sdfcToDepth.y, 0.0, 1.0);
  return sdfcContact.t >= 0.0;
}
`;
}

/** What follows each of three's chunks. */
const painting: Record<string, string> = {
  metalnessmap_fragment: /* glsl */ `
  diffuseColor.rgb *= sdfcContact.color, totalEmissiveRadiance += sdfcContact.emission;
  roughnessFactor *= sdfcContact.roughness, metalnessFactor *= sdfcContact.metallic;`,
  // three roughens where the normal turns fast, which here it also does across an outline.
  lights_physical_fragment: "material.roughness = min(material.roughness, roughnessFactor + 0.15);",
  aomap_fragment:
    "reflectedLight.indirectDiffuse *= sdfcContact.exposure, reflectedLight.indirectSpecular *= sdfcContact.exposure;",
};

/** `code` is the compiler's `object` target. */
export function splice(shader: WebGLProgramParametersWithUniforms, code: string, use: Use): void {
  const [declarations, main] = shader.fragmentShader.split(/void main ?\(\) \{/);
  const body = main.slice(0, main.lastIndexOf("}")).replace(/#include <(\w+)>/g, (line, chunk: string) => {
    if (chunk === "logdepthbuf_fragment") return ShaderChunk[chunk].replace("gl_FragCoord.z", "sdfcDepth");
    return `${line}\n${painting[chunk] ?? ""}`;
  });
  shader.vertexShader = vertexShader;
  // A miss beside a hit goes on to the end, since three takes derivatives of the normal.
  shader.fragmentShader = `${inputs}${use === "color" ? shadowMatrices : ""}${code}\n${declarations}${marcher(use)}
void main() {
  float sdfcMet = float(sdfcMarch());
  if (sdfcMet + fwidth(sdfcMet) == 0.0) discard;
  ${body}
  if (sdfcMet == 0.0) discard;
}`;
}
