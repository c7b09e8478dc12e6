// A browser may take many seconds to write localStorage to disk, and IndexedDB may miss the last write of a
// closing tab. So drafts live in the first, and are copied to the second in case the whole browser dies.

import { ownKey } from "@/components/shell/own-key";

const DATABASE = "playbook-studio-drafts";
const STORE = "copies";

let opening: Promise<IDBDatabase> | undefined;

function resultOf<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(ownKey(DATABASE));
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/** Requests run in the order that they are made. Without IndexedDB, there are simply no copies. */
async function ask<Value>(
  request: (copies: IDBObjectStore) => IDBRequest<Value>,
): Promise<Value | undefined> {
  try {
    opening ??= open();
    const transaction = (await opening).transaction(STORE, "readwrite");
    const result = resultOf(request(transaction.objectStore(STORE)));
    transaction.commit();
    return await result;
  } catch {
    return undefined;
  }
}

export const crashCopies = {
  all: async (): Promise<string[]> => (await ask((copies) => copies.getAll())) ?? [],
  put: (id: string, text: string) => void ask((copies) => copies.put(text, id)),
  remove: (id: string) => void ask((copies) => copies.delete(id)),
};
