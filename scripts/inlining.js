// A transform for the AssemblyScript compiler, which has no option for this. At full speed it inlines every leaf of up
// to 70 operations, which costs about 2 KB gzipped and gains nothing: hot calls say `inline.always`.
const MAX_INLINED_SIZE = 36;

export default class {
  /** @this {{ program: import("assemblyscript").Program }} */
  afterCompile() {
    const { module } = this.program;
    module.setFlexibleInlineMaxSize(MAX_INLINED_SIZE);
    // The optimiser would set it anew.
    module.setFlexibleInlineMaxSize = () => {};
  }
}
