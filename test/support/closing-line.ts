/** Ends a run with one plain line: "N passed, N failed". */
export default class ClosingLine {
  onTestRunEnd(modules, errors) {
    const states = modules.flatMap((file) =>
      [...file.children.allTests()].map((test) => test.result().state),
    );
    const count = (state) => states.filter((each) => each === state).length;
    const brokenFiles = modules.filter((file) => file.errors().length > 0).length;
    const skipped = count("skipped") > 0 ? `, ${count("skipped")} skipped` : "";
    console.log(
      `${count("passed")} passed, ${count("failed") + brokenFiles + errors.length} failed${skipped}`,
    );
  }
}
