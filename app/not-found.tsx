import { Missing } from "@/components/shell/missing";

export const metadata = { title: "Page not found" };

export default function NotFoundPage() {
  return <Missing title="Page not found" href="/" wayOn="Go to Home" />;
}
