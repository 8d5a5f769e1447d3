// `npm start`: installs and builds if need be, then is the flipsolve command, or with no arguments a tour.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import "./ready.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const command = new URL("../dist/cli.js", import.meta.url);

const TOUR = {
  "1. Flip Game: make the board all white or all black": ["examples/flip-game.txt --goal uniform"],
  "2. Reach a pattern": ["examples/pattern.txt --goal examples/pattern-goal.txt"],
  "3. Other neighbourhoods": [
    "examples/king.txt --rule king --goal uniform",
    "examples/diagonal.txt --rule diagonal --goal uniform",
  ],
  "4. Three layers: the first row for what a chase leaves, then the whole board": [
    "chase examples/layers-residual.txt --size 3x7x7 --residual",
    "examples/layers.txt",
  ],
};

if (process.argv.length > 2) {
  // npm runs scripts in the project's folder, but paths are meant from where it was typed.
  if (process.env.npm_lifecycle_event === "start" && process.env.INIT_CWD)
    process.chdir(process.env.INIT_CWD);
  await import(command.href);
} else {
  for (const [title, lines] of Object.entries(TOUR)) {
    console.log(`\n${title}`);
    for (const line of lines) {
      console.log(`\n$ flipsolve ${line}`);
      const words = [fileURLToPath(command), ...line.split(" ")];
      const { status } = spawnSync(process.execPath, words, { cwd: root, stdio: "inherit" });
      if (status !== 0) process.exit(status ?? 1);
    }
  }
  console.log("\nFor your own board: npm start -- FILE, or npm start -- --help");
}
