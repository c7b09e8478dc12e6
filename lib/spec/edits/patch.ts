/**
 * A copy with some fields changed. Every other field stays where it was, `undefined` removes a field,
 * and a patch that changes nothing gives back the very same object.
 */
export function patch<Value extends object>(value: Value, changes: Partial<Value>): Value {
  const changed = (Object.keys(changes) as (keyof Value)[]).filter((key) => changes[key] !== value[key]);
  if (!changed.length) return value;
  const copy = { ...value, ...changes };
  for (const key of Object.keys(changes) as (keyof Value)[]) {
    if (copy[key] === undefined) delete copy[key];
  }
  return copy;
}

export const sameItems = <Item>(left: readonly Item[], right: readonly Item[]) =>
  left.length === right.length && left.every((item, index) => item === right[index]);
