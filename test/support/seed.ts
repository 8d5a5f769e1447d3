import fc from "fast-check";

// A fixed seed makes every run the same; FLIPSOLVE_SEED tries another.
fc.configureGlobal({ seed: Number(process.env.FLIPSOLVE_SEED ?? 1753) });
