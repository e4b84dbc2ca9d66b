// Preloaded into a measured command, to print the milliseconds of CPU that it took.
process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  process.stderr.write(String((user + system) / 1000));
});
