import { MissingResource } from "@/components/catalog/missing-resource";

export const metadata = { title: "Page not found" };

export default function ResourceNotFoundPage() {
  return <MissingResource />;
}
