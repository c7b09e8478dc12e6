"use server";

import { attempt } from "@/lib/http/action-result";
import { AppError } from "@/lib/spec/app-error";
import { getStudio } from "@/lib/studio/current";

interface SecretForm {
  name: string;
  origin: string;
  value: string;
  isNew: boolean;
}

export async function saveSecret({ name, origin, value, isNew }: SecretForm) {
  return attempt(async () => {
    const { secrets } = getStudio();
    if (isNew && (await secrets.list()).some((secret) => secret.name === name)) {
      throw new AppError("already_exists", "Another secret has this name. Choose a different one.");
    }
    return secrets.put(name, { value, origin });
  });
}

export async function deleteSecret(name: string) {
  return attempt(() => getStudio().secrets.remove(name));
}
