"use server";

import { connectModelWithKey } from "@/lib/catalog/save-draft";
import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

/** A Model as JSON text, and the key that was typed for it or "". */
interface ModelForm {
  json: string;
  key: string;
}

export async function connectModel({ json, key }: ModelForm) {
  return attempt(() => connectModelWithKey(getStudio(), JSON.parse(json), key.trim()));
}

export async function testModel({ json, key }: ModelForm) {
  return attempt(() => getStudio().models.test(JSON.parse(json).spec, key.trim() || undefined));
}

export async function listModels({ json, key }: ModelForm) {
  return attempt(() => getStudio().models.listAvailable(JSON.parse(json).spec, key.trim() || undefined));
}

export async function setDefaultModel(name: string) {
  return attempt(() => getStudio().models.setDefault(name));
}
