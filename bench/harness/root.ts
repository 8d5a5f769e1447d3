import { fileURLToPath } from "node:url";

/** The project's folder, two levels above both this file and its bundle in build/bench/. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
