// Stills and videos. This is loaded when it is first used.
import { download, find } from "../../viewer/dom.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import type { Store } from "../document/store.ts";
import { stemOf } from "../document/work.ts";
import { attempt, type Job, runJob, say } from "../notices.ts";
import { requireOk } from "../preview.ts";
import { Darkroom } from "./darkroom.ts";
import type { Products } from "./products.ts";

const field = (id: string): HTMLInputElement => find<HTMLInputElement>(id);

async function make(
  kind: "png" | "mp4",
  products: Products,
  viewer: Viewer,
  { signal, tell }: Job,
): Promise<Blob | null> {
  const transparent = kind === "png" && field("transparent").checked;
  // Players want even sides.
  const size = [field("width"), field("height")].map(({ valueAsNumber: side }) =>
    kind === "png" ? side : side + (side % 2),
  ) as [number, number];
  const now = viewer.moment;
  const scene = requireOk(await products.compile({ forViewer: true, transparent }));
  const moment = {
    ...now,
    uniforms: scene.params.map(({ shaderName, value }): [string, number[]] => [shaderName, value]),
  };
  const samples = scene.tracesPaths ? field("paths").valueAsNumber : kind === "png" ? 8 : 1;
  const room = new Darkroom(scene, size, transparent);
  const told = (share: number): void => {
    signal.throwIfAborted();
    tell(kind === "png" ? "Drawing the picture…" : "Drawing the video…", share);
  };
  try {
    await room.prepare();
    if (kind === "png") {
      await room.draw(moment, samples, told);
      return await new Promise((resolve) => room.picture.toBlob(resolve));
    }
    const { record } = await import("./video.ts");
    const film = {
      seconds: field("seconds").valueAsNumber,
      fps: field("fps").valueAsNumber,
      sound: viewer.sound.recording,
    };
    return await record(room.picture, film, (time, sound, share) =>
      room.draw({ ...moment, time, sound }, samples, (part) => told(share(part))),
    );
  } finally {
    room.close();
  }
}

export function askAndSave(kind: "png" | "mp4", store: Store, products: Products, viewer: Viewer): void {
  const dialog = find<HTMLDialogElement>("picturing");
  find("picturing-title").textContent = kind === "png" ? "Save a picture" : "Save a video";
  const isAsked = {
    transparent: kind === "png",
    seconds: kind === "mp4",
    fps: kind === "mp4",
    paths: find("trace").ariaPressed === "true",
  };
  for (const [id, isShown] of Object.entries(isAsked)) field(id).closest("label")?.toggleAttribute("hidden", !isShown);
  field("seconds").valueAsNumber = store.work.settings.loop ?? Number(viewer.sound.recording?.duration.toFixed(2) ?? 5);
  find("picturing-form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const name = `${stemOf(store.work)}.${kind}`;
    attempt(async () => {
      const made = await runJob("Starting…", (job) => viewer.whileResting(() => make(kind, products, viewer, job)));
      if (!made) throw new Error("This browser has no room for a picture of that size.");
      download(name, made);
      say(`Saved ${name}.`);
    });
  };
  dialog.showModal();
}
