// The least that any check of a folder must do. It prints how many files it read.
const { readdirSync, readFileSync } = module.require("node:fs");

function readAll(folder) {
  let count = 0;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    count += entry.isDirectory() ? readAll(path) : Math.sign(readFileSync(path, "utf8").length);
  }
  return count;
}

process.stdout.write(String(readAll(".")));
