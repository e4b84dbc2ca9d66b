// Preloaded into a measured server, to answer the benchmark's questions about CPU and memory.
// It is CommonJS because --import would start the ES module loader, and add to the time measured.
const { readFileSync } = module.require("node:fs");

function peakKilobytes() {
  // Linux starts a child's maxRSS at its parent's, which would hide a small server behind the benchmark.
  if (process.platform !== "linux") return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]);
}

process.on("message", (question) => {
  if (question === "heap") {
    // The second collection takes what the first one's weak references let go.
    globalThis.gc();
    globalThis.gc();
    return process.send(process.memoryUsage().heapUsed / 2 ** 20);
  }
  const { user, system } = process.cpuUsage();
  process.send({ cpuMs: (user + system) / 1000, peakMegabytes: peakKilobytes() / 1024 });
});
