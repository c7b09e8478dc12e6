import { Editor } from "../editor";
import { type CollectionProps, kindInAddress } from "../kind-param";

export async function generateMetadata(props: CollectionProps) {
  return { title: `New ${(await kindInAddress(props)).noun}` };
}

export default async function NewResourcePage(props: CollectionProps) {
  return <Editor resource={(await kindInAddress(props)).blank} />;
}
