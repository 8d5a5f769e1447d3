// A reading of a picture that the player is checking, what it must ask them, and every way in which they can mend it.
import { drawn, sidesOf, type Value } from "../model/boards.ts";
import { paste } from "../model/paste.ts";
import { settingsForGrid } from "../model/presets.ts";
import type { Change } from "../model/session.ts";
import { type Hints, type Reading, readCells, type Swatch } from "./cells.ts";
import { type Frame, haveSameCells, rectangle } from "./frame.ts";
import { findGrids } from "./lattice.ts";
import type { Pixels } from "./pixels.ts";

/** Where a reading goes. `layer` counts from 0. */
export interface Target {
  place: "start" | "goal";
  layer: number;
  layers: number;
}

export interface Draft extends Reading {
  pixels: Pixels;
  /** The grids that were found, and which of them the frame started from. */
  grids: readonly Frame[];
  grid: number;
  frame: Frame;
  hints: Hints;
  /** The values that the player has given to single cells. */
  corrections: ReadonlyMap<number, Value>;
  /** The layers that are in. Their cells refer to this draft's swatches, so a colour has one meaning in all. */
  earlier: readonly (Pick<Draft, "frame" | "cells" | "corrections"> & { layer: number })[];
}

/** If no grid is found, the frame starts in the middle of the picture. */
export function startDraft(pixels: Pixels, hints: Hints, earlier: Draft["earlier"] = []): Draft {
  const grids = findGrids(pixels);
  const corners = rectangle(0.2 * pixels.width, 0.2 * pixels.height, 0.8 * pixels.width, 0.8 * pixels.height);
  const frame = grids[0] ?? { corners, rows: 5, columns: 5, isGuess: true };
  const reading = readCells(pixels, frame, hints);
  return { pixels, grids, grid: 0, frame, hints, ...reading, corrections: new Map(), earlier };
}

/** Corrections outlast a move of the corners, but not a change of the counts. */
export function withFrame(draft: Draft, frame: Frame): Draft {
  const corrections = haveSameCells(frame, draft.frame) ? draft.corrections : new Map();
  return { ...draft, frame, corrections, ...readCells(draft.pixels, frame, draft.hints) };
}

export function onNextGrid(draft: Draft): Draft {
  const grid = (draft.grid + 1) % draft.grids.length;
  return withFrame({ ...draft, grid, corrections: new Map() }, draft.grids[grid]);
}

/** A corrected cell looks like the others of its value, so in every layer it changes with them. */
function withCorrections(draft: Draft, change: (value: Value) => Value): Draft {
  const changed = (old: Draft["corrections"]): Draft["corrections"] =>
    new Map([...old].map(([cell, value]) => [cell, change(value)]));
  const earlier = draft.earlier.map((one) => ({ ...one, corrections: changed(one.corrections) }));
  return { ...draft, corrections: changed(draft.corrections), earlier };
}

/** Under another number of colours, off and the holes stay, and what the others stand for is asked again. */
export function withColorCount(draft: Draft, colors: number): Draft {
  const fitted = (value: Value): Value => value && Math.min(value, colors - 1);
  const known = draft.hints.known?.flatMap((swatch) => {
    if (colors === draft.hints.colors || !(swatch.value || swatch.isGuess)) return [swatch];
    return draft.earlier.length > 0 ? [{ ...swatch, value: fitted(swatch.value), isGuess: true }] : [];
  });
  const hints = { ...draft.hints, colors, isTold: true, known };
  return withFrame({ ...withCorrections(draft, fitted), hints }, draft.frame);
}

/** The swatches that the cells of any layer have. */
export function swatchesInUse(draft: Draft): Swatch[] {
  const used = new Set([draft, ...draft.earlier].flatMap(({ cells }) => cells.map(({ swatch }) => swatch)));
  return draft.swatches.filter((_, index) => used.has(index));
}

/**
 * Says what a colour stands for. If no other stood for its old value, the two values change places, though an answer to
 * a question never overturns another. Where that leaves one colour and one value, they need no question.
 */
export function withSwatch(draft: Draft, chosen: Swatch, value: Value): Draft {
  const old = chosen.value;
  const others = swatchesInUse(draft).filter((one) => one !== chosen && one.value !== null);
  const isHeld = others.some(
    (one) => one.value === old || (chosen.isGuess && !one.isGuess && one.value === value),
  );
  const isSwap = old !== null && value !== null && !isHeld;
  const swapped = (its: Value): Value => (!isSwap ? its : its === value ? old : its === old ? value : its);
  const isOneEach = [others.length, new Set(others.map((one) => one.value)).size].every(
    (count) => count === draft.hints.colors - 1,
  );
  const isSettled = isSwap && isOneEach && others.filter((one) => one.isGuess).length === 1;
  const swatches = draft.swatches.map((one) => {
    if (one === chosen) return { ...one, value, isGuess: false };
    if (!others.includes(one)) return { ...one, value: swapped(one.value) };
    // A hole that turns out to be a cell casts doubt on the colour that had its value.
    const isGuess = one.isGuess ? !isSettled : old === null && one.value === value;
    return { ...one, value: swapped(one.value), isGuess };
  });
  return { ...withCorrections(draft, swapped), swatches, hints: { ...draft.hints, known: swatches } };
}

/** The number of colours that the game seems to have. */
export const colorsSeen = (draft: Draft): number =>
  Math.max(2, swatchesInUse(draft).filter(({ value }) => value !== null).length);

/** What the picture cannot say and the player must, if anything: the frame, the number of colours, or a value. */
export function question(draft: Draft): "frame" | "colors" | Swatch | undefined {
  if (draft.frame.isGuess) return "frame";
  const guesses = swatchesInUse(draft).filter(({ isGuess }) => isGuess);
  const isCounted = draft.hints.isTold || colorsSeen(draft) === draft.hints.colors;
  return guesses.find(({ value }) => value === null) ?? (isCounted ? guesses[0] : "colors");
}

export const valuesOf = ({ cells, corrections, swatches }: Draft): Value[] =>
  cells.map(({ swatch }, i) => (corrections.has(i) ? (corrections.get(i) as Value) : swatches[swatch].value));

/** The cells that are unclear, and those that the question is about. */
export function doubts(draft: Draft): number[] {
  const asked = question(draft);
  return draft.cells.flatMap(({ swatch, isUnclear }, cell) =>
    (isUnclear || draft.swatches[swatch] === asked) && !draft.corrections.has(cell) ? [cell] : [],
  );
}

/** Steps one cell through the values, then to a hole, and round again. */
export function withCellStepped(draft: Draft, cell: number): Draft {
  const value = valuesOf(draft)[cell];
  const next = value === null ? 0 : value + 1 < draft.hints.colors ? value + 1 : null;
  return { ...draft, corrections: new Map(draft.corrections).set(cell, next) };
}

/** The draft once it is in as a layer. Later readings give its colours the same values. */
export function taken(draft: Draft, layer: number): Draft {
  const { frame, cells, corrections } = draft;
  const kept = draft.earlier.filter((one) => one.layer !== layer && haveSameCells(one.frame, frame));
  const earlier = [...kept, { frame, cells, corrections, layer }];
  return { ...draft, earlier, hints: { ...draft.hints, known: draft.swatches } };
}

/** Takes the reading in as a paste would. Layers that were not read stay if they are of its size, and else start off. */
export function confirm(draft: Draft, { place, layer, layers }: Target): Change {
  return (session) => {
    const { rows, columns } = draft.frame;
    const setup = settingsForGrid({ ...session.game.setup, start: session.game.board });
    if (valuesOf(draft).every((value) => value === null)) throw new Error("every cell is a hole");
    const sides = sidesOf(setup.start.shape);
    const fits = `${sides}` === `${[layers, rows, columns]}`;
    if (!fits && layer > 0 && sides[0] === layers) {
      throw new Error(`this layer is ${rows}×${columns}, but the others are ${sides[1]}×${sides[2]}`);
    }
    const before = setup[place];
    const read = new Map(
      taken(draft, layer).earlier.map((one) => [one.layer, valuesOf({ ...draft, ...one })]),
    );
    const { colors } = draft.hints;
    const board = drawn(layers === 1 ? [rows, columns] : [layers, rows, columns], (at, row, column) => {
      const values = read.get(at);
      if (values) return values[row * columns + column];
      const kept = fits && typeof before !== "string" ? before.get([at, row, column]) : 0;
      return kept && Math.min(kept, colors - 1);
    });
    return paste(place, { text: JSON.stringify(board), colors })(session);
  };
}
