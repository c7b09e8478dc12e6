import { MissingPlaybook } from "@/components/catalog/missing-playbook";

export const metadata = { title: "Page not found" };

export default function PlaybookNotFoundPage() {
  return <MissingPlaybook />;
}
