import { redirect } from "next/navigation";
import { requireRole } from "@/app/require-role";
import { listAddress } from "@/lib/catalog/addresses";

export default function CatalogHome() {
  requireRole("editor");
  redirect(listAddress("Agent"));
}
