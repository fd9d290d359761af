import type { Tab } from "../compiler/types.ts";
import { copy } from "../viewer/clipboard.ts";
import { find, make } from "../viewer/dom.ts";
import type { Drawable } from "../viewer/drawable.ts";
import { shaderReader } from "./editor.ts";

interface Sheet {
  name: string;
  code: string;
  help: string;
}

function sheetOf({ name, code, reads }: Tab): Sheet {
  const channels = reads.flatMap((isRead, i) => (isRead ? `iChannel${i} to Buffer ${"ABCD"[i]}` : []));
  const place = name === "Image" ? "Paste it over the Image tab" : `Add a ${name} tab with +, and paste it there`;
  return { name, code, help: `${place}.${channels.length > 0 ? ` Set ${channels.join(", ")}.` : ""}` };
}

/** The generated shader, a tab at a time. */
export class ShaderPane {
  private readonly showCode = shaderReader(find("shader-code"));
  private sheets: Sheet[] = [];
  private chosen = "";

  constructor(say: (text: string) => void) {
    find("copy-tab").onclick = async () => {
      const sheet = this.sheets.find(({ name }) => name === this.chosen);
      if (sheet && (await copy(sheet.code))) say(`Copied ${sheet.name}. ${sheet.help}`);
    };
  }

  /** `tabs` is the scene compiled for several tabs, and `single` for one. */
  show(tabs: Drawable, single: Drawable): void {
    const warnings = single.diagnostics.filter(({ severity }) => severity === "warning").map(({ message }) => message);
    const help = ["Paste it over the code of a new shader on Shadertoy.", ...warnings, single.note].join(" ");
    this.sheets = [
      ...(tabs.tabs.length > 1 ? tabs.tabs.map(sheetOf) : []),
      ...(single.ok ? [{ name: "All in one tab", code: single.output, help }] : []),
    ];
    const buttons = this.sheets.map(({ name }) => make("button", { onclick: () => this.choose(name) }, name));
    find("shader-tabs").replaceChildren(...(buttons.length > 1 ? buttons : []));
    this.choose(this.chosen);
  }

  private choose(wanted: string): void {
    const sheet = this.sheets.find(({ name }) => name === wanted) ?? this.sheets.at(0);
    this.chosen = sheet?.name ?? "";
    this.showCode(sheet?.code ?? "");
    find("shader-help").textContent = sheet?.help ?? "There is no shader while the scene has an error.";
    find("copy-tab").hidden = !sheet;
    for (const button of find("shader-tabs").children) button.ariaPressed = `${button.textContent === this.chosen}`;
  }
}
