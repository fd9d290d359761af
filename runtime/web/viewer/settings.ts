// What a person has changed in the viewer, and its place in a link. docs/web.md gives the format.

/** Yaw and pitch in radians, and zoom in halvings of the distance. */
export type Turn = [number, number, number];

export interface Settings {
  /** Only those that were moved. */
  params: Map<string, number[]>;
  camera: Turn;
  /** Where it is paused, if it is. */
  time?: number;
  /** After so many seconds the time starts again. */
  loop?: number;
  /** From 0 to 1, if the scene reads it and it has been moved. */
  mouse?: [number, number];
}

export function noSettings(): Settings {
  return { params: new Map(), camera: [0, 0, 0] };
}

export function settingsToQuery({ params, camera, time, loop, mouse }: Settings): URLSearchParams {
  const query = new URLSearchParams({ v: "1" });
  for (const [name, value] of params) query.set(`p.${name}`, value.join("_"));
  if (camera.some((x) => x !== 0)) query.set("camera", camera.map((x) => +x.toFixed(4)).join("_"));
  if (time !== undefined) query.set("time", `${+time.toFixed(3)}`);
  if (loop) query.set("loop", `${loop}`);
  if (mouse) query.set("mouse", mouse.map((x) => +x.toFixed(4)).join("_"));
  return query;
}

/** Leaves out what is malformed. */
export function settingsFromQuery(query: URLSearchParams): Settings {
  const settings = noSettings();
  for (const [key, text] of query) {
    const numbers = text.split("_").map(Number.parseFloat);
    if (!numbers.every(Number.isFinite)) continue;
    if (key.startsWith("p.")) settings.params.set(key.slice(2), numbers);
    if (key === "camera" && numbers.length === 3) settings.camera = numbers as Turn;
    if (key === "loop" && numbers[0] > 0) settings.loop = numbers[0];
    if (key === "mouse" && numbers.length === 2) settings.mouse = numbers as [number, number];
    if (key === "time") settings.time = Math.max(numbers[0], 0);
  }
  return settings;
}
