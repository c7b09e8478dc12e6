import { redirect } from "next/navigation";
import { requireRole } from "@/app/require-role";
import { hasRole } from "@/lib/access/caller";
import { builderAddress, chatAddress } from "@/lib/chat/addresses";
import type { PlaybookProps } from "./playbook-param";

export default async function PlaybookPage({ params }: PlaybookProps) {
  const { caller } = requireRole("member");
  const { name } = await params;
  redirect(hasRole(caller, "editor") ? builderAddress(name) : chatAddress(name));
}
