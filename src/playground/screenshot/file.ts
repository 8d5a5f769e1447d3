import { imageMeta } from "image-meta";
import { quote } from "../../display/words.ts";
import { MAX_COUNT } from "./frame.ts";

export const MAX_MEGABYTES = 30;
const MAX_MEGAPIXELS = 60;
/** A larger picture is scaled down to this, which bounds the time that reading takes. */
const MAX_SIDE = 1600;
const TYPES = ["png", "jpg", "gif", "webp", "bmp", "avif"];

const notAPicture = (file: File): Error =>
  new Error(`the file ${quote(file.name)} is not a picture that this page can open; try a PNG or a JPEG`);

const tooLarge = (found: string, limit: string): Error =>
  new Error(`the file has ${found}, but the page takes up to ${limit}; crop the picture to the board`);

/** Goes by the header, as a small file can unpack to gigabytes. */
export async function checkPicture(file: File): Promise<void> {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw tooLarge(`${Math.ceil(file.size / 1e6)} MB`, `${MAX_MEGABYTES} MB`);
  const header = file.arrayBuffer().then((bytes) => imageMeta(new Uint8Array(bytes)));
  const { type = "", width = 0, height = 0 } = await header.catch(() => Promise.reject(notAPicture(file)));
  if (!TYPES.includes(type)) throw notAPicture(file);
  if (width * height > MAX_MEGAPIXELS * 1e6) {
    throw tooLarge(`${width}×${height} pixels`, `${MAX_MEGAPIXELS} million`);
  }
}

/** What is transparent becomes white. */
async function pixelsOf(file: File): Promise<ImageData> {
  await checkPicture(file);
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(notAPicture(file)));
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw notAPicture(file);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export type Picture = ImageData & { name: string };

/** In the order of the numbers in their names, since a drop may put the file that was dragged first. */
export async function picturesOf(files: readonly File[]): Promise<Picture[]> {
  if (files.length > MAX_COUNT)
    throw new Error(`found ${files.length} pictures, but expected up to ${MAX_COUNT}`);
  const pictures: Picture[] = [];
  for (const file of files) pictures.push(Object.assign(await pixelsOf(file), { name: file.name }));
  const numbers = ({ name }: Picture): string => name.replace(/\D+/g, " ");
  return pictures.sort((a, b) => numbers(a).localeCompare(numbers(b), "en", { numeric: true }));
}
