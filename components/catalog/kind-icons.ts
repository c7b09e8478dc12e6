import { BookOpen, Bot, Cpu, FileText, type LucideIcon, Server, SquareSlash, Wrench } from "lucide-react";
import type { CatalogKind } from "@/lib/catalog/kinds";

export const KIND_ICONS: Record<CatalogKind, LucideIcon> = {
  Agent: Bot,
  Model: Cpu,
  Prompt: SquareSlash,
  Skill: BookOpen,
  SpecTemplate: FileText,
  McpServer: Server,
  Tool: Wrench,
};
