interface Test {
  name: string;
  body: (context: any) => unknown;
}

let registered: Test[] = [];

export function register(name: string, body: Test["body"]) {
  registered.push({ name, body });
}

/** Loads a test file, and gives its tests, named after it. */
export async function testsOf(file: string, load: () => unknown): Promise<Test[]> {
  registered = [];
  await load();
  if (registered.length === 0) throw new Error(`${file} has no test.`);
  return registered.map(({ name, body }) => ({ name: `${file.replace(".test.ts", "")}: ${name}`, body }));
}
