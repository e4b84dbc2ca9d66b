import type { Span } from "../base/span";
import { certificateHover } from "../domains/certificates/hover";
import { wholeFile, type Fragment } from "../embedding/fragment";
import { subjectAt, type Analysis, type Subject } from "../engine/analyse";
import { FORMATS } from "../engine/registry";
import type { Completion, YamlRequest } from "./yaml-service";

export interface Hover {
  readonly markdown: string;
  readonly at: Span;
}

let yamlService: Promise<typeof import("./yaml-service")> | undefined;
const loadYamlService = (): NonNullable<typeof yamlService> => (yamlService ??= import("./yaml-service"));

/** Lets go of the last document that was completed or hovered. */
export async function releaseDocuments(): Promise<void> {
  (await yamlService)?.forgetDocuments();
}

function draftOf({ file, subjects, settings }: Analysis): Subject | undefined {
  const fragment = wholeFile(file);
  const format =
    subjects.length > 0 || settings.ignored ? undefined : FORMATS.find((candidate) => candidate.isDraft?.(fragment));
  return format && { fragment, format, model: format.load(fragment) };
}

function yamlRequestAt(analysis: Analysis, hostOffset: number): (YamlRequest & { fragment: Fragment }) | undefined {
  const subject = subjectAt(analysis, hostOffset) ?? draftOf(analysis);
  const schema = subject?.format.schema?.(subject.model);
  const offset = subject?.fragment.fromHost(hostOffset);
  if (!subject || !schema || offset === undefined) return undefined;
  const { fragment, format } = subject;
  return { fragment, schema: { ...schema, id: `${format.kind} ${schema.id}` }, text: fragment.text, offset };
}

export async function hover(analysis: Analysis, offset: number): Promise<Hover | undefined> {
  const certificate = certificateHover(analysis.file, offset, analysis.snapshot.now());
  if (certificate) return certificate;
  const request = yamlRequestAt(analysis, offset);
  const key = request && (await (await loadYamlService()).hoverAt(request));
  return request && key && { markdown: key.markdown, at: request.fragment.toHost(key.at) };
}

export async function complete(analysis: Analysis, offset: number): Promise<Completion[]> {
  const request = yamlRequestAt(analysis, offset);
  if (!request) return [];
  const completions = await (await loadYamlService()).completeAt(request);
  return completions.map((completion) => ({ ...completion, at: request.fragment.toHost(completion.at) }));
}
