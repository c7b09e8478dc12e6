/** Unwinds a line of the walk that cannot go on until a person decides on a call, or plays a model. */
export class Suspended extends Error {
  override readonly name = "Suspended";
}

/** What people have decided about the calls that wait for approval. */
export class Decisions {
  readonly #approved = new Map<string, boolean>();
  readonly #listeners = new Set<() => void>();

  get(approvalId: string): boolean | undefined {
    return this.#approved.get(approvalId);
  }

  set(approvalId: string, approved: boolean): void {
    if (this.#approved.has(approvalId)) return;
    this.#approved.set(approvalId, approved);
    for (const listener of [...this.#listeners]) listener();
  }

  /** Gives the function that stops listening. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
