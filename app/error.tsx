"use client";

import { TriangleAlert } from "lucide-react";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This page could not be shown"
      heading="h1"
      className="flex-1"
      action={
        <>
          <Button variant="primary" onClick={retry}>
            Try again
          </Button>
          <ButtonLink href="/">Go to Home</ButtonLink>
        </>
      }
    >
      Check that the server is running. If it is, its log or the browser's console has the details.
    </EmptyState>
  );
}
