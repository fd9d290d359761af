/** Shadertoy's keyboard texture. The keys that a scene reads are its own, and do nothing else on the canvas. */
export class Keyboard {
  readonly texels = new Uint8Array(3 * 256);
  wanted: number[] = [];

  /** It must come before the canvas's other listeners. */
  constructor(canvas: HTMLCanvasElement, changed: () => void) {
    const follow = (event: KeyboardEvent): void => {
      if (!this.wanted.includes(event.keyCode)) return;
      this.texels[event.keyCode] = event.type === "keydown" ? 255 : 0;
      changed();
      // Tab must still leave the canvas, and the browser keeps its shortcuts.
      if (event.key === "Tab" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    canvas.addEventListener("keydown", follow);
    canvas.addEventListener("keyup", follow);
    canvas.addEventListener("blur", () => {
      if (!this.texels.includes(255)) return;
      this.texels.fill(0);
      changed();
    });
  }
}
