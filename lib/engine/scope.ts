import type { Message } from "./conversation";

/** What one line of the walk can see and has produced. Each parallel branch has its own. */
export class Scope {
  /** The last text that an agent produced here. */
  output: string | undefined;
  /** The values written in this run, which are all that `exitWhen` reads. */
  readonly written: Map<string, string>;
  readonly #ownKeys = new Set<string>();
  readonly #inheritedCount: number;

  constructor(
    readonly messages: Message[],
    /** The session's values, this run's included. */
    readonly keys: Map<string, string>,
    written: ReadonlyMap<string, string> = new Map(),
  ) {
    this.written = new Map(written);
    this.#inheritedCount = messages.length;
  }

  get addedMessages(): Message[] {
    return this.messages.slice(this.#inheritedCount);
  }

  write(key: string, value: string): void {
    this.keys.set(key, value);
    this.written.set(key, value);
    this.#ownKeys.add(key);
  }

  branch(): Scope {
    return new Scope([...this.messages], new Map(this.keys), this.written);
  }

  /** Takes in what the branches added, in the order given. */
  merge(branches: readonly Scope[]): void {
    for (const branch of branches) {
      for (const message of branch.addedMessages) this.messages.push(message);
      for (const key of branch.#ownKeys) this.write(key, branch.keys.get(key) ?? "");
    }
    const outputs = branches.flatMap(({ output }) => output ?? []);
    if (outputs.length) this.output = outputs.join("\n\n");
  }
}
