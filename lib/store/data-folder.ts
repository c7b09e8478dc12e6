import { join } from "node:path";
import type { Environment } from "../spec/environment";

/** As it was written. Resolve it after `expandHome`. */
export const dataDirIn = (env: Environment) => env.PLAYBOOK_DATA_DIR?.trim() || "~/.playbook-studio";

export const databaseFileIn = (dataDir: string) => join(dataDir, "studio.db");

/** No shell expands "~" in a quoted value, a service file or an MCP client's configuration. */
export const expandHome = (path: string, home: string) => path.replace(/^~(?=$|[\\/])/, () => home);
