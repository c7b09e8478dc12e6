import { useEffect } from "react";
import { lazyDialog, lazyPart } from "@/components/ui/lazy-part";

// What the builder does not show at first.

export const AgentDialog = lazyDialog(async () => (await import("./later")).AgentDialog);
export const HistoryDialog = lazyDialog(async () => (await import("./later")).HistoryDialog);
export const DraftDialogs = lazyDialog(async () => (await import("./later")).DraftDialogs);
export const JsonView = lazyPart(async () => (await import("./later")).JsonView);
export const ResourcesStep = lazyPart(async () => (await import("./later")).ResourcesStep);
export const StaleNotice = lazyPart(async () => (await import("./later")).StaleNotice);

const PARTS = [AgentDialog, HistoryDialog, DraftDialogs, JsonView, ResourcesStep, StaleNotice];

/** Fetches them once the builder is in use, so that they open at once, and while the server is away too. */
export function usePreloadedParts(): void {
  useEffect(() => {
    for (const part of PARTS) void part.preload();
  }, []);
}
