// How a puzzle comes in from outside: a paste or a drop anywhere on the page, and the one dialog that then opens.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usePageEvent } from "./hooks/use-page-event.ts";
import type { Act, PanelProps } from "./hooks/use-session.ts";
import { follow } from "./model/link.ts";
import { linkIn } from "./model/paste.ts";
import { PasteDialog } from "./panels/paste-dialog.tsx";
import type { Swatch } from "./screenshot/cells.ts";
import { PictureDialog } from "./screenshot/dialog.tsx";
import { MAX_MEGABYTES } from "./screenshot/file.ts";

/** The dialog to show, with what it starts from. */
export type Arrival = { kind: "text"; text: string } | { kind: "picture"; files?: readonly File[] };

/** One file of text is for Paste. All else is for the picture dialog, which refuses what it cannot open. */
async function arrivalOf(files: readonly File[]): Promise<Arrival> {
  const [file] = files;
  if (files.length > 1 || file.type.startsWith("image/") || file.size > MAX_MEGABYTES * 1e6)
    return { kind: "picture", files };
  // Unlike `file.text()`, a FileReader heeds a byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  const text = reader.result;
  return typeof text === "string" && !text.includes("\0")
    ? { kind: "text", text }
    : { kind: "picture", files };
}

/** Hears of files that are pasted or dropped anywhere, even in a field, before the page takes the paste for text. */
function useFiles(onFiles: (files: File[]) => void): void {
  useLayoutEffect(() => {
    function take(event: Event, transfer: DataTransfer | null): void {
      if (!transfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      onFiles([...transfer.files]);
    }
    function onPaste(event: ClipboardEvent): void {
      // Cells that are copied from a spreadsheet come as text and as a picture, and the text is exact.
      if (!/[\t\n]/.test(event.clipboardData?.getData("text") ?? "")) take(event, event.clipboardData);
    }
    function onDragOver(event: DragEvent): void {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("paste", onPaste, options);
    addEventListener("dragover", onDragOver, options);
    addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    return () => listening.abort();
  }, []);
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
  useFiles(onFiles);
  usePageEvent("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text") ?? "";
    const link = linkIn(text);
    if (link) take(follow(link));
    else onArrival({ kind: "text", text });
  });

  if (!arrival) return null;
  const shared = { session, act: take, onClose: () => onArrival(undefined) };
  return arrival.kind === "text" ? (
    <PasteDialog {...shared} key={arrival.text} text={arrival.text} />
  ) : (
    <PictureDialog {...shared} files={arrival.files} learned={learned} onFiles={onFiles} />
  );
}
