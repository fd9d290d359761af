// A scene among three.js's own meshes.
import { compile } from "sdfc";
import * as THREE from "three";

const { output, params } = await compile(
  `param radius = 0.5 in [0, 2]
   sphere(radius).paint(material(color=#000, emission=#f00, specular=0))`,
  { target: "webgl", params: "uniform" },
);

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(96, 96);
const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 50);
camera.position.set(1.5, 1, 4);
camera.lookAt(0, 0, 0);

const uniforms = {
  iView: { value: camera.matrixWorldInverse },
  iProjection: { value: camera.projectionMatrix },
  iResolution: { value: new THREE.Vector3(96, 96, 1) },
  iTime: { value: 0 },
};
for (const { shaderName, value } of params) uniforms[shaderName] = { value: value.length > 1 ? value : value[0] };

const shapes = new THREE.Mesh(
  new THREE.PlaneGeometry(2, 2),
  new THREE.RawShaderMaterial({
    glslVersion: THREE.GLSL3,
    vertexShader: "in vec3 position; void main() { gl_Position = vec4(position, 1); }",
    // three.js writes the version line itself.
    fragmentShader: output.replace("#version 300 es", ""),
    // The sky is left to three.js.
    depthFunc: THREE.LessDepth,
    uniforms,
  }),
);
shapes.frustumCulled = false;

const bar = new THREE.Mesh(new THREE.BoxGeometry(3, 0.6, 0.6), new THREE.MeshBasicMaterial({ color: 0x00ff00 }));
const world = new THREE.Scene().add(shapes, bar);
world.background = new THREE.Color(0x0000ff);

// For each pixel, the channel that is brightest, and the one that three.js's own ray says should be.
window.drawAt = (radius) => {
  uniforms.radius.value = radius;
  renderer.render(world, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * 96 * 96);
  gl.readPixels(0, 0, 96, 96, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const caster = new THREE.Raycaster();
  return Array.from({ length: 96 * 96 }, (_, i) => {
    caster.setFromCamera(new THREE.Vector2(((i % 96) + 0.5) / 48 - 1, (Math.floor(i / 96) + 0.5) / 48 - 1), camera);
    const onBall = caster.ray.intersectSphere(new THREE.Sphere(new THREE.Vector3(), radius), new THREE.Vector3());
    const distances = [onBall?.distanceTo(camera.position) ?? 99, caster.intersectObject(bar)[0]?.distance ?? 99, 50];
    const color = [...pixels.slice(4 * i, 4 * i + 3)];
    return [color.indexOf(Math.max(...color)), distances.indexOf(Math.min(...distances))];
  });
};
