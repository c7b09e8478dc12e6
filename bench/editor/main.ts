import { benchDiagnostics } from "./diagnostics";
import { benchDrag } from "./drag";

benchDiagnostics();
await benchDrag();
