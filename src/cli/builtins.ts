// An `import` of a built-in module runs every lazy getter that it has, which costs milliseconds at start-up.
export const fs = process.getBuiltinModule("node:fs");
export const util = process.getBuiltinModule("node:util");
