import type { Runtime } from "./types.js";

export default function startRuntime(): Promise<Runtime>;
