// Reports the faulty levels of a pack: node examples/check-pack.js FILE
// Levels are parted by blank lines, and each starts with a title that may give its par: "Level 3, par 7".
import { readFileSync } from "node:fs";
import { FlipError, solve } from "flipsolve";

/** @param {string} title @param {string[]} rows @returns {string | null} what is wrong with the level */
function faultOf(title, rows) {
  try {
    const result = solve(rows, { timeLimit: 10_000 });
    if (!result.solvable) return "has no solution";
    const par = Number(/\bpar (\d+)/i.exec(title)?.[1] ?? result.count);
    if (result.lowerBound === result.count)
      return par === result.count ? null : `needs ${result.count} presses`;
    return `needs from ${result.lowerBound} to ${result.count} presses; there was no time to prove which`;
  } catch (error) {
    if (error instanceof FlipError) return `cannot be read: ${error.message}`;
    throw error;
  }
}

const [file] = process.argv.slice(2);
if (file === undefined) {
  console.error("usage: node examples/check-pack.js FILE");
  process.exit(2);
}
const levels = readFileSync(file, "utf8")
  .trim()
  .split(/\r?\n\s*\n/);
let faults = 0;
for (const level of levels) {
  const [title, ...rows] = level.split(/\r?\n/);
  const fault = faultOf(title, rows);
  if (fault === null) continue;
  faults++;
  console.log(`${JSON.stringify(title)} ${fault}`);
}
console.log(`${faults} of ${levels.length} levels are faulty`);
process.exitCode = faults > 0 ? 1 : 0;
