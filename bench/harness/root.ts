import { fileURLToPath } from "node:url";

/** The project's folder, as seen from the bundle in build/bench/. */
export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
