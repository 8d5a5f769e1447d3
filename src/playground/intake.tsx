// How a puzzle comes in from outside: a paste or a drop anywhere on the page, and the one dialog that then opens.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isInField, useEvent } from "./hooks/effects.ts";
import type { Act, PanelProps } from "./hooks/use-session.ts";
import { follow } from "./model/link.ts";
import { linkIn } from "./model/paste.ts";
import { PasteDialog } from "./panels/paste-dialog.tsx";
import type { Swatch } from "./screenshot/cells.ts";
import { PictureDialog } from "./screenshot/dialog.tsx";
import { MAX_MEGABYTES } from "./screenshot/file.ts";

/** What a dialog starts from: text for Paste, or files, which may be none yet, for the picture dialog. */
export type Arrival = string | readonly File[];

/** One file of text is for Paste. All else is for the picture dialog, which refuses what it cannot open. */
async function arrivalOf(files: readonly File[]): Promise<Arrival> {
  const [file] = files;
  if (files.length > 1 || file.type.startsWith("image/") || file.size > MAX_MEGABYTES * 1e6) return files;
  // Unlike `file.text()`, a FileReader heeds a byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const text = reader.result;
  return typeof text === "string" && !text.includes("\0") ? text : files;
}

interface Props extends PanelProps {
  arrival: Arrival | undefined;
  onArrival: (arrival: Arrival | undefined) => void;
  /** Hears that a puzzle has been taken in. */
  onTaken: () => void;
}

export function Intake({ session, act, arrival, onArrival, onTaken }: Props): JSX.Element | null {
  const learned = useRef<Swatch[]>(undefined);
  const onFiles = (files: File[]): void => void arrivalOf(files).then(onArrival);
  const take: Act = (change) => {
    act(change);
    onTaken();
  };
  /** Takes files wherever they are pasted or dropped, even in a field, and says whether there were any. */
  function takeFiles(event: Event, transfer: DataTransfer | null): boolean {
    if (!transfer?.files.length) return false;
    event.preventDefault();
    onFiles([...transfer.files]);
    return true;
  }
  useEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useEvent("drop", (event) => takeFiles(event, event.dataTransfer));
  useEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    // Cells that are copied from a spreadsheet come as text and as a picture, and the text is exact.
    if ((!/[\t\n]/.test(text) && takeFiles(event, event.clipboardData)) || isInField(event)) return;
    event.preventDefault();
    const link = linkIn(text);
    if (link) take(follow(link));
    else onArrival(text);
  });

  if (arrival === undefined) return null;
  const shared = { session, act: take, onClose: () => onArrival(undefined) };
  if (typeof arrival === "string") return <PasteDialog {...shared} key={arrival} text={arrival} />;
  return <PictureDialog {...shared} files={arrival} learned={learned} onFiles={onFiles} />;
}
