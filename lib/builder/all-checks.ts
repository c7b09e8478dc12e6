import { checkSchema } from "../spec/checks/schema";
import { diagnose } from "../spec/diagnose";
import type { Checks } from "./checks";

export const ALL_CHECKS: Checks = { diagnose, checkSchema };
