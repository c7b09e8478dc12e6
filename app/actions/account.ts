"use server";

import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

export async function changePassword(change: { currentPassword?: string; password?: string }) {
  return attempt(() => getStudio().account.changePassword(change));
}

export async function createToken(request: { name?: string; days: number | null }) {
  return attempt(() => getStudio().account.createToken(request));
}

export async function revokeToken(id: string) {
  return attempt(() => getStudio().account.revokeToken(id));
}
