import { parentPort, workerData } from "node:worker_threads";
import { runSearch, type Search } from "./search";

const found = runSearch(workerData as Search, (index) => parentPort?.postMessage(index));
parentPort?.postMessage(found);
