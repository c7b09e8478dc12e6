import { randomBytes } from "node:crypto";
import { AppError } from "../spec/app-error";
import { diagnose } from "../spec/diagnose";
import { valueAt } from "../spec/json";
import { baseUrlOf, type Model } from "../spec/model";
import { nameFromTitle, uniqueName } from "../spec/names";
import type { ResourceId } from "../spec/resource";
import type { SaveOptions, Stored, Studio } from "../studio/studio";
import { withSpecValue } from "./form-values";

// A typed key always gets a new secret. So a refused save, or a copy of the Model, keeps the key that it had.

type Stores = Pick<Studio, "catalog" | "secrets" | "models">;

const TYPED_KEY_NAME = /-key-[0-9a-f]{8}$/;

const newSecretName = ({ metadata }: Model) =>
  `${metadata.name.slice(0, 50)}-key-${randomBytes(4).toString("hex")}`;

/** Saves a Model with the key that was typed for it. With no default model yet, a new one becomes the default. */
export async function saveModelWithKey(
  studio: Stores,
  value: unknown,
  key: string,
  options: SaveOptions,
): Promise<Stored> {
  const model = checkedModel(value);
  const { name } = model.metadata;
  const previous = await studio.catalog.find("Model", name);
  const secret = key ? newSecretName(model) : undefined;
  if (secret) await studio.secrets.put(secret, { value: key, origin: baseUrlOf(model.spec) });
  try {
    const saved = await studio.catalog.save(
      secret ? withSpecValue(model, ["secret"], secret) : model,
      options,
    );
    if (saved.created && !(await studio.models.getDefault())) await studio.models.setDefault(name);
    return saved;
  } finally {
    await discardIfUnused(studio, secret);
    await discardIfUnused(studio, previous?.resource.spec.secret);
  }
}

/** Creates a Model that is named after its model id, and makes it the default. */
export async function connectModelWithKey(studio: Stores, value: unknown, key: string): Promise<Stored> {
  const model = checkedModel(value);
  const title = model.spec.model ?? "";
  const taken = new Set((await studio.catalog.all("Model")).map(({ resource }) => resource.metadata.name));
  const name = uniqueName(nameFromTitle(title) || "model", (wanted) => taken.has(wanted));
  const saved = await saveModelWithKey(studio, { ...model, metadata: { name, title } }, key, {
    createOnly: true,
  });
  await studio.models.setDefault(name);
  return saved;
}

/** Deletes a resource and, if it is a Model, the key that was typed for it alone. */
export async function removeWithKey(studio: Stores, id: ResourceId): Promise<void> {
  const model = id.kind === "Model" ? await studio.catalog.find("Model", id.name) : undefined;
  await studio.catalog.remove(id);
  await discardIfUnused(studio, model?.resource.spec.secret);
}

function checkedModel(value: unknown): Model {
  if (valueAt(value, ["kind"]) !== "Model")
    throw new AppError("bad_request", 'Send a resource of kind "Model".');
  const diagnostics = diagnose(value);
  if (diagnostics[0]) throw new AppError("invalid", diagnostics[0].message, diagnostics);
  return value as Model;
}

/** A secret that someone stored under a name of their own is theirs to delete. */
async function discardIfUnused({ catalog, secrets }: Stores, secret: string | undefined): Promise<void> {
  if (!secret || !TYPED_KEY_NAME.test(secret)) return;
  const { resources } = await catalog.snapshot();
  const isUsed = resources.some(({ spec }) => JSON.stringify(spec).includes(`"${secret}"`));
  const isStored = (await secrets.list()).some(({ name }) => name === secret);
  if (isStored && !isUsed) await secrets.remove(secret);
}
