import { make } from "./dom.ts";

/**
 * Gives whether the text reached the clipboard. Pages on plain HTTP and some frames have none, and there a dialog shows
 * the text. It is modal, so the text cannot go stale.
 */
export async function copy(text: string | Promise<string>): Promise<boolean> {
  try {
    // Safari takes a write only during the click, so a text that is still to come goes as a promise.
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
      // `text` reports its own failure, below.
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    showToCopy(await text);
    return false;
  }
}

function showToCopy(value: string): void {
  const area = make("textarea", { value, readOnly: true, ariaLabel: "The text to copy", wrap: "off" });
  const dialog = make(
    "dialog",
    { className: "to-copy", onclose: () => dialog.remove() },
    make("p", {}, "This page has no clipboard. The text is selected, for you to copy."),
    area,
    make("button", { onclick: () => dialog.close() }, "Close"),
  );
  document.body.append(dialog);
  dialog.showModal();
  area.select();
}
