// A kernel with many inputs takes the address of one `@unmanaged` class, whose `readonly` fields TypeScript fills.
// For each such class the build writes a function of the same name, which lays the fields out as the compiler did:
//
//   kernels.sweepDual(arena.put(Dual({ graph, own, share })))
//
// Its other fields start as zero. A field that is missing, misspelt or left over is a type error.
export * from "../../build/records.js";
