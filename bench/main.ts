import { parseArgs } from "node:util";
import { batches } from "./batches.ts";
import { moreColors } from "./colors.ts";
import { drawnSearches, hardSearches, sparseSearches } from "./hard-searches.ts";
import { runProbe } from "./harness/memory.ts";
import { Report, type Workload } from "./harness/report.ts";
import { growth, huge, rules } from "./huge.ts";
import { inOrder } from "./in-order.ts";
import { levels } from "./levels.ts";
import { largeMatrices, matrices } from "./matrices.ts";
import { allLit79, search } from "./search.ts";
import { smallBoards } from "./small-boards.ts";
import { sparse } from "./sparse.ts";
import { startup } from "./startup.ts";
import { stencils } from "./stencils.ts";
import { throughput } from "./throughput.ts";
import { treeProof } from "./tree-proof.ts";
import { checkpoints, pool, workers } from "./workers.ts";

const WORKLOADS: Workload[] = [
  // In the order of the final table.
  smallBoards,
  batches,
  matrices,
  largeMatrices,
  throughput,
  search,
  pool,
  workers,
  checkpoints,
  hardSearches,
  sparseSearches,
  drawnSearches,
  treeProof,
  startup,
  moreColors,
  allLit79,
  huge,
  rules,
  stencils,
  growth,
  sparse,
  inOrder,
  levels,
];

const ABOUT_ROWS = "--rows picks the puzzles of the *-searches by a regular expression; --rows=. runs all.";

function refuse(problem: string): never {
  const list = WORKLOADS.map(({ name, about }) => `  ${name.padEnd(16)}${about}`).join("\n");
  console.error(
    `${problem}\nUsage: npm run bench -- [workload…] [--json] [--rows=pattern]\n\n${list}\n\n${ABOUT_ROWS}`,
  );
  process.exit(2);
}

function readArguments(): { names: string[]; json: boolean; rows?: RegExp; probe?: string } {
  try {
    const options = {
      json: { type: "boolean" },
      rows: { type: "string" },
      probe: { type: "string" },
    } as const;
    const { positionals, values } = parseArgs({ options, allowPositionals: true });
    // Without `--` in front, npm takes `--json` for itself and passes it on in the environment.
    const json = values.json ?? process.env.npm_config_json === "true";
    const rows = values.rows === undefined ? undefined : new RegExp(values.rows);
    return { names: positionals, json, rows, probe: values.probe };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { names, json, rows, probe } = readArguments();
const chosen = names.map(
  (name) => WORKLOADS.find((workload) => workload.name === name) ?? refuse(`unknown workload "${name}"`),
);

if (probe === undefined) {
  const report = new Report(rows);
  const usual = WORKLOADS.filter(({ onlyWhenNamed }) => !onlyWhenNamed);
  for (const workload of chosen.length > 0 ? chosen : usual) await report.run(workload);
  console.log(json ? JSON.stringify(report) : report.toString());
} else {
  await runProbe(chosen[0], probe);
}
