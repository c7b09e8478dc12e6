"use server";

import { saveModelWithKey } from "@/lib/catalog/model-keys";
import { saveOptionsFor } from "@/lib/catalog/save-options";
import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

/** A Model as JSON text, and the key that was typed for it or "". */
interface ModelForm {
  json: string;
  key: string;
}

export async function saveModel({ json, key }: ModelForm, etag?: string) {
  return attempt(() => saveModelWithKey(getStudio(), JSON.parse(json), key.trim(), saveOptionsFor(etag)));
}

/** Creates the Model and makes it the default. */
export async function connectModel({ json, key }: ModelForm) {
  return attempt(async () => {
    const studio = getStudio();
    const saved = await saveModelWithKey(studio, JSON.parse(json), key.trim(), { createOnly: true });
    await studio.models.setDefault(saved.resource.metadata.name);
    return saved;
  });
}

export async function testModel({ json, key }: ModelForm) {
  return attempt(() => getStudio().models.test(JSON.parse(json).spec, key.trim() || undefined));
}

export async function setDefaultModel(name: string) {
  return attempt(() => getStudio().models.setDefault(name));
}
