// Imported first, and written for any Node that has modules. Keep it in step with `engines`.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major < 20 || (major === 20 && minor < 20)) {
  console.error(
    `Hookscope needs Node 20.20 or later, but ${process.execPath} is ${process.versions.node}.\n` +
      "Install a newer one from https://nodejs.org, and run the command again.",
  );
  process.exit(1);
}
