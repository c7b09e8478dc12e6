import { notFound } from "next/navigation";
import { requireRole } from "@/app/require-role";
import { Editor } from "../../editor";
import { kindInAddress } from "../../kind-param";

interface EditProps {
  params: Promise<{ collection: string; name: string }>;
}

export async function generateMetadata(props: EditProps) {
  return { title: `Edit ${(await kindInAddress(props)).noun}` };
}

export default async function EditResourcePage(props: EditProps) {
  const { kind } = await kindInAddress(props);
  const { resource, etag } =
    (await requireRole("editor").catalog.find(kind, (await props.params).name)) ?? notFound();
  return <Editor resource={resource} etag={etag} />;
}
