export { advanceBeam, openBeam } from "../in-order/beam";
export { advanceBreadthFirst, openBreadthFirst } from "../in-order/breadth-first";
export { joinRuns } from "../in-order/runs";
export { sequenceBound, sequenceLength } from "../in-order/sequencing";
