import { clamp } from "./dom.ts";
import type { Turn } from "./settings.ts";

const mostZoom = 10;
const keys: Record<string, Turn> = {
  ArrowLeft: [0.1, 0, 0],
  ArrowRight: [-0.1, 0, 0],
  ArrowUp: [0, -0.1, 0],
  ArrowDown: [0, 0.1, 0],
  "+": [0, 0, 0.15],
  "=": [0, 0, 0.15],
  "-": [0, 0, -0.15],
};

/** Turns the camera by drag, wheel, pinch and keys. */
export class Orbit {
  turn: Turn = [0, 0, 0];
  mouse?: [number, number];
  /** The pitch of the scene's own camera, so that a drag stops counting where the camera stops. */
  ownPitch = 0;
  lowestPitch = -Math.PI / 2;
  /** Whether the scene reads the mouse. */
  keepsMouse = false;
  /** False where the scene keeps the pointer for itself. */
  followsDrags = true;
  private readonly pointers = new Map<number, PointerEvent>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly changed: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.follow(event);
    });
    canvas.addEventListener("lostpointercapture", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.drag(event));
    canvas.addEventListener("keydown", (event) => this.press(event));
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
  }

  reset(): void {
    this.turn = [0, 0, 0];
    this.mouse = undefined;
    this.changed();
  }

  private move([yaw, pitch, zoom]: Turn): void {
    // A link or an edit of the scene's camera can leave the turn past a pole.
    const withinPoles = (x: number): number =>
      clamp(x, Math.min(this.lowestPitch - this.ownPitch, 0), Math.PI / 2 - this.ownPitch);
    this.turn = [
      this.turn[0] + yaw,
      withinPoles(withinPoles(this.turn[1]) + pitch),
      clamp(this.turn[2] + zoom, -mostZoom, mostZoom),
    ];
    this.changed();
  }

  private follow(event: PointerEvent): void {
    const { left, bottom, width, height } = this.canvas.getBoundingClientRect();
    this.pointers.set(event.pointerId, event);
    if (!this.keepsMouse) return;
    this.mouse = [(event.clientX - left) / width, (bottom - event.clientY) / height];
    this.changed();
  }

  private drag(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    if (other) {
      const gap = (from: PointerEvent): number =>
        Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) + 1;
      this.move([0, 0, Math.log2(gap(event) / gap(before))]);
    } else if (this.followsDrags) {
      const across = (event.clientX - before.clientX) / this.canvas.clientWidth;
      const down = (event.clientY - before.clientY) / this.canvas.clientHeight;
      this.move([-2 * Math.PI * across, Math.PI * down, 0]);
    }
    this.follow(event);
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    this.move([0, 0, -event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 600 : 18)]);
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Home" || event.key === "0") this.reset();
    else if (event.key in keys) this.move(keys[event.key]);
    else return;
    event.preventDefault();
  }
}
