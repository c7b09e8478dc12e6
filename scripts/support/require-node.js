// Every script imports this first, so that an old Node gets a message and not a stack trace.

const [major, minor] = process.versions.node.split(".").map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `Playbook Studio needs Node 20.19 or later, and this is ${process.versions.node}. ` +
      "Install a newer one from https://nodejs.org, then run the command again.",
  );
  process.exit(1);
}
