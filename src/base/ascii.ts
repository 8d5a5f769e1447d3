/** Few enough to pass as the arguments of one call. */
const CHUNK = 4096;

/** The text that ASCII `bytes` spell. */
export function asciiText(bytes: Uint8Array): string {
  if (typeof TextDecoder !== "undefined") return new TextDecoder().decode(bytes);
  // Jest's jsdom environment has no decoder.
  let text = "";
  for (let i = 0; i < bytes.length; i += CHUNK) text += String.fromCharCode(...bytes.subarray(i, i + CHUNK));
  return text;
}
