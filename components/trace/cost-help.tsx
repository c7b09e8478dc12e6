import Link from "next/link";
import { ForRole } from "@/components/shell/caller";

/** How an unknown cost becomes known. */
export function CostHelp() {
  return (
    <>
      A cost is unknown unless the Model has a price and reports its tokens.{" "}
      <ForRole least="admin" otherwise="An admin can set a price">
        <Link href="/catalog/models" prefetch={false} className="link underline">
          Set a price
        </Link>
      </ForRole>
      , and later runs will show theirs.
    </>
  );
}
