// The fresh thread in which `flipsolve bench` measures one workload.
import { parentPort, workerData } from "node:worker_threads";
import { measure } from "../benchmark/measure.ts";
import { WORKLOADS } from "../benchmark/workloads.ts";

parentPort?.postMessage(await measure(WORKLOADS[workerData]));
