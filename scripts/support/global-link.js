import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import path from "node:path";

/**
 * To install from git, npm runs `npm install` in a temporary clone. It passes `--global` on, so that install
 * replaces the package's folder with a link to the clone, which is about to be deleted. This puts the folder
 * back. package.json's `bundleDependencies` makes npm wait for that before it unpacks dependencies there.
 */
export function undoGlobalLink(root, env) {
  const isTemporaryClone = Boolean(env._PACOTE_NO_PREPARE_);
  if (!isTemporaryClone || !env.npm_config_global_prefix) return;

  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const link = path.join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!existsSync(link) || !lstatSync(link).isSymbolicLink() || realpathSync(link) !== root) return;
  unlinkSync(link);
  mkdirSync(link);
}
