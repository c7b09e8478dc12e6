import { redirect } from "next/navigation";
import { listAddress } from "@/lib/catalog/addresses";

export default function CatalogHome() {
  redirect(listAddress("Agent"));
}
