import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const NOTICE = /^(licen[cs]e|copying|notice)/i;
const HEADING = "This build bundles code and fonts from some of these packages, which it was made with.";

/** The licence texts of all that is installed, since Next does not tell which packages it has bundled. */
export function thirdPartyLicenses(root) {
  const { packages } = JSON.parse(readFileSync(path.join(root, "package-lock.json"), "utf8"));
  const sections = Object.entries(packages).flatMap(([location, { version, license }]) => {
    const folder = path.join(root, location);
    if (!location || !existsSync(folder)) return [];
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
      .map(({ name }) => readFileSync(path.join(folder, name), "utf8").trim());
    const name = location.split("node_modules/").at(-1);
    return [`==== ${name} ${version}${license ? ` (${license})` : ""}`, ...texts];
  });
  return `${[HEADING, ...sections].join("\n\n")}\n`;
}
