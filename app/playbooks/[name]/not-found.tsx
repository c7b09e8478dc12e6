"use client";

import { useParams } from "next/navigation";
import { Missing } from "@/components/shell/missing";

export default function PlaybookNotFoundPage() {
  const { name } = useParams<{ name: string }>();
  return (
    <Missing title={`There is no playbook named “${name}”`} href="/playbooks" wayOn="See all playbooks" />
  );
}
