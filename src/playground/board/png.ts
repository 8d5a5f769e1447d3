// A scene as a picture to keep.
import { geometryOf } from "../../formats/geometry.ts";
import { range } from "../model/boards.ts";
import { canvasOf, DETAIL_SCALE, markColor, painterOf } from "./painter.ts";
import { inkOf, TRAY } from "./palette.ts";
import type { Scene } from "./scene.ts";

/** The side that a saved picture aims for, in pixels. */
const SAVED_SIDE = 2000;
const MAX_CELL_PIXELS = 96;
const [KEY_WIDTH, KEY_HEIGHT] = [150, 44];

/** A PNG file with a whole number of pixels to a cell. Where only colour tells the counts apart, a key names them. */
export function pngOf(scene: Scene): Promise<Blob | null> {
  const geometry = geometryOf(scene.board.shape, scene.rule);
  const fitting = Math.floor(SAVED_SIDE / Math.max(geometry.width, geometry.height));
  const scale = Math.max(1, Math.min(MAX_CELL_PIXELS, fitting));
  const [width, height] = [geometry.width, geometry.height].map((length) => Math.ceil(length * scale));
  const marked = new Set(scale < DETAIL_SCALE && scene.colors > 2 ? scene.marks?.board.values() : []);
  const counts = range(scene.colors).filter((count) => count > 0 && marked.has(count));
  const room = counts.length > 0 ? Math.max(width, KEY_WIDTH) : width;
  const across = Math.max(1, Math.floor(room / KEY_WIDTH));
  const pen = canvasOf(room, height + Math.ceil(counts.length / across) * KEY_HEIGHT);
  pen.fillStyle = TRAY;
  pen.fillRect(0, 0, room, pen.canvas.height);
  painterOf(scene)(pen, { x: 0, y: 0, scale }, width, height);
  pen.font = "700 24px system-ui, sans-serif";
  counts.forEach((count, i) => {
    const [x, y] = [(i % across) * KEY_WIDTH, height + Math.floor(i / across) * KEY_HEIGHT];
    pen.fillStyle = markColor(scene, count);
    pen.fillRect(x + 10, y + 10, 24, 24);
    pen.fillStyle = inkOf(0);
    pen.fillText(`×${count}`, x + 42, y + 31);
  });
  return new Promise((resolve) => pen.canvas.toBlob(resolve, "image/png"));
}
