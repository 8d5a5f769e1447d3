// A scene as a picture to keep.
import { geometryOf } from "../../display/geometry.ts";
import { range } from "../model/boards.ts";
import { canvasOf, DETAIL_SCALE, markColor, painterOf } from "./painter.ts";
import { inkOf, TRAY } from "./palette.ts";
import type { Scenes } from "./scene.ts";

/** The side that a saved picture aims for, in pixels. */
const SAVED_SIDE = 2000;
const MAX_CELL_PIXELS = 96;
const [KEY_WIDTH, KEY_HEIGHT] = [150, 44];

/** A PNG file of the board, over its drawn goal. Where only colour tells the counts apart, a key names them. */
export function pngOf({ scene, goal }: Scenes): Promise<Blob | null> {
  const geometry = geometryOf(scene.board.shape, scene.rule);
  const fitting = Math.floor(SAVED_SIDE / Math.max(geometry.width, geometry.height));
  const scale = Math.max(1, Math.min(MAX_CELL_PIXELS, fitting));
  // The name of a cube's top face stands above it.
  const y = scene.rule === "cube" ? Math.max(12, scale / 2) : 0;
  const [width, height] = [geometry.width * scale, y + geometry.height * scale].map(Math.ceil);
  const marked = new Set(scale < DETAIL_SCALE && scene.colors > 2 ? scene.marks?.board.values() : []);
  const counts = range(scene.colors).filter((count) => count > 0 && marked.has(count));
  const room = counts.length > 0 || goal ? Math.max(width, KEY_WIDTH) : width;
  const across = Math.max(1, Math.floor(room / KEY_WIDTH));
  const foot = height + Math.ceil(counts.length / across) * KEY_HEIGHT;
  const pen = canvasOf(room, goal ? foot + KEY_HEIGHT + height : foot);
  pen.fillStyle = TRAY;
  pen.fillRect(0, 0, room, pen.canvas.height);
  pen.font = "700 24px system-ui, sans-serif";
  counts.forEach((count, i) => {
    const [left, top] = [(i % across) * KEY_WIDTH, height + Math.floor(i / across) * KEY_HEIGHT];
    pen.fillStyle = markColor(scene, count);
    pen.fillRect(left + 10, top + 10, 24, 24);
    pen.fillStyle = inkOf(0);
    pen.fillText(`×${count}`, left + 42, top + 31);
  });
  pen.fillStyle = inkOf(0);
  pen.fillText("Goal", 10, foot + 31);
  // The painter sets the type its own way, so the words come first.
  for (const each of goal ? [scene, goal] : [scene]) {
    painterOf(each)(pen, { x: 0, y, scale }, width, height);
    pen.translate(0, foot + KEY_HEIGHT);
  }
  return new Promise((resolve) => pen.canvas.toBlob(resolve, "image/png"));
}
