// Ordinary meshes roll over a moving SDF scene. docs/jobs/three.md says how to run it.
import { load } from "sdfc";
import { SdfMesh } from "sdfc/three";
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

const [radius, step, gravity, mostBalls] = [0.17, 1 / 120, 9.8, 60];

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);

const world = new THREE.Scene();
world.background = new THREE.Color("#1b2230");
world.fog = new THREE.Fog(world.background, 10, 22);
world.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.03).texture;
world.environmentIntensity = 0.45;
const sun = new THREE.DirectionalLight("#fff1dd", 2.4);
sun.position.set(-5, 7, 2);
sun.castShadow = true;
sun.shadow.mapSize.set(1024, 1024);
sun.shadow.radius = 2;
const floor = new THREE.Mesh(new THREE.CircleGeometry(30), new THREE.MeshStandardMaterial({ color: "#2b3548" }));
floor.rotation.x = -Math.PI / 2;
floor.position.y = -0.7;
floor.receiveShadow = true;

const scene = await load(await (await fetch("dish.sdf")).text());
const dish = new SdfMesh(scene);
dish.castShadow = dish.receiveShadow = true;
world.add(sun, floor, dish);

const camera = new THREE.PerspectiveCamera(36);
camera.position.set(0, 6, 7.5);
const controls = new OrbitControls(camera, renderer.domElement);
controls.maxPolarAngle = 1.5;
controls.target.y = -0.5;
controls.update();

const ballShape = new THREE.SphereGeometry(radius, 32, 16);
/** @type {{mesh: THREE.Mesh, before: THREE.Vector3}[]} */
const balls = [];

/**
 * @param {THREE.Vector3} above
 * @returns {void}
 */
function drop(above) {
  const color = new THREE.Color().setHSL((0.93 + 0.031 * (balls.length % 7)) % 1, 0.9, 0.55, THREE.SRGBColorSpace);
  const mesh = new THREE.Mesh(ballShape, new THREE.MeshStandardMaterial({ color, roughness: 0.3 }));
  mesh.castShadow = mesh.receiveShadow = true;
  mesh.position.copy(above).y += 1;
  world.add(mesh);
  balls.push({ mesh, before: mesh.position.clone() });
}

/**
 * Verlet integration: a ball that is pushed out of the surface keeps the speed of that push.
 * @returns {void}
 */
function advance() {
  dish.time += step;
  for (const { mesh, before } of balls) {
    const { position } = mesh;
    const move = position.clone().sub(before).multiplyScalar(0.997);
    before.copy(position);
    position.add(move).y -= gravity * step * step;
    for (const { mesh: other } of balls) {
      const apart = position.clone().sub(other.position);
      if (other === mesh || apart.length() >= 2 * radius) continue;
      apart.setLength(radius - apart.length() / 2);
      position.add(apart);
      other.position.sub(apart);
    }
    const contact = scene.closest(position.toArray(), { time: dish.time, params: dish.params });
    if (contact && contact.distance < radius) {
      const normal = new THREE.Vector3(...contact.normal);
      position.addScaledVector(normal, radius - contact.distance);
      const axis = normal.cross(move);
      mesh.rotateOnWorldAxis(axis.clone().normalize(), axis.length() / radius);
    }
    if (position.y < floor.position.y) before.copy(position.set(Math.sin(dish.time), 2, Math.cos(dish.time)));
  }
}

for (let i = 0; i < 24; i++) drop(new THREE.Vector3().setFromCylindricalCoords(0.8 + i / 18, 2.4 * i, i / 24));

renderer.domElement.addEventListener("click", ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(dish);
  if (hit && balls.length < mostBalls) drop(hit.point);
});
document.querySelector("input")?.addEventListener("input", ({ target }) => {
  dish.params.swell = /** @type {HTMLInputElement} */ (target).valueAsNumber;
});

let last = 0;
let owed = 0;
renderer.setAnimationLoop((now) => {
  owed += Math.min((now - last) / 1000, 0.25);
  last = now;
  for (; owed > step; owed -= step) advance();
  const { width, height } = renderer.getSize(new THREE.Vector2());
  if (width !== innerWidth || height !== innerHeight) renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(camera.aspect / 1.3, 1);
  camera.updateProjectionMatrix();
  renderer.render(world, camera);
});
