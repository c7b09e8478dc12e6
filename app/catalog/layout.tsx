import type { ReactNode } from "react";
import { CatalogNavigation } from "@/components/catalog/catalog-navigation";

export default function CatalogLayout({ children }: { children: ReactNode }) {
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <CatalogNavigation />
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">{children}</div>
    </div>
  );
}
