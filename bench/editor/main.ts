import { cpus, loadavg } from "node:os";
import { benchDiagnostics } from "./diagnostics";
import { benchDrag } from "./drag";

const processors = cpus();
console.log(
  `${processors.length} × ${processors[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`,
);
benchDiagnostics();
await benchDrag();
