// What a person has changed in the viewer, and its place in a link. docs/web.md gives the format.

/** Yaw and pitch in radians, and zoom in halvings of the distance. */
export type Turn = [number, number, number];

export interface Settings {
  /** Only those that were moved. */
  params: Map<string, number[]>;
  camera: Turn;
  /** Where it is paused, if it is. */
  time?: number;
}

export const linkVersion = "1";

export function noSettings(): Settings {
  return { params: new Map(), camera: [0, 0, 0] };
}

export function settingsToQuery({ params, camera, time }: Settings): URLSearchParams {
  const query = new URLSearchParams({ v: linkVersion });
  for (const [name, value] of params) query.set(`p.${name}`, value.join("_"));
  if (camera.some((x) => x !== 0)) query.set("camera", camera.map((x) => +x.toFixed(4)).join("_"));
  if (time !== undefined) query.set("time", `${+time.toFixed(3)}`);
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
    if (key === "time") settings.time = Math.max(numbers[0], 0);
  }
  return settings;
}
