import { Bot, Cpu, type LucideIcon } from "lucide-react";
import type { CatalogKind } from "@/lib/catalog/kinds";

export const KIND_ICONS: Record<CatalogKind, LucideIcon> = { Agent: Bot, Model: Cpu };
