import type { Io } from "./io";
import type { Terminal } from "./terminal";

/** What every command is given. */
export interface Context {
  io: Io;
  terminal: Terminal;
}
