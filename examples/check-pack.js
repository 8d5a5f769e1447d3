// Reports the faulty levels of a pack: node examples/check-pack.js FILE
// Levels are parted by blank lines, and each starts with a title that gives its par: "Level 3, par 7".
import { existsSync, readFileSync } from "node:fs";
import { FlipError, solve } from "flipsolve";

/** @param {string} level @returns {string | null} what is wrong with it */
function faultOf(level) {
  try {
    const result = solve(level, { timeLimit: 10_000 });
    if (!result.solvable) return "has no solution";
    const par = Number(/\bpar\W*(\d+)/i.exec(level)?.[1]);
    if (Number.isNaN(par)) return "gives no par";
    if (result.lowerBound === result.count)
      return par === result.count ? null : `needs ${result.count} presses`;
    return `needs from ${result.lowerBound} to ${result.count} presses; there was no time to prove which`;
  } catch (error) {
    if (error instanceof FlipError) return `cannot be read: ${error.message}`;
    throw error;
  }
}

const [file] = process.argv.slice(2);
if (file === undefined || !existsSync(file)) {
  console.error("usage: node examples/check-pack.js FILE");
  process.exit(2);
}
const levels = readFileSync(file, "utf8")
  .trim()
  .split(/\r?\n\s*\n/);
let faults = 0;
for (const level of levels) {
  const fault = faultOf(level);
  if (fault === null) continue;
  faults++;
  console.log(`${JSON.stringify(level.split(/\r?\n/)[0])} ${fault}`);
}
console.log(`${faults} of ${levels.length} levels are faulty`);
process.exitCode = faults > 0 ? 1 : 0;
