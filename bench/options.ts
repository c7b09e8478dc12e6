import { type ParseArgsConfig, parseArgs } from "node:util";
import { StepError } from "../scripts/support/run.js";

/** Refuses an unknown option by naming those that there are. */
export function parseOptions<const Options extends NonNullable<ParseArgsConfig["options"]>>(
  options: Options,
) {
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new StepError(`${(error as Error).message}. The options are ${known.join(", ")}.`);
  }
}

export function wholeNumber(option: string, text: string, least: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new StepError(`--${option} is "${text}". Give a whole number from ${least}.`);
}
