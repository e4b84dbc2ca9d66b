import { span, type Span } from "../../base/span";
import { lengthOfOpenBody, readBody } from "./body";
import type { PemFault } from "./fault";
import { faultAfter, faultBefore, lineBreakFault } from "./layout";
import { findMarkers, type Marker } from "./markers";

export type { PemFault } from "./fault";

export interface PemBlock {
  /** As the BEGIN marker has it, such as `RSA PRIVATE KEY`. */
  readonly label: string;
  /** From the first dash to the last, or to the end of the base64 if there is no END marker. */
  readonly at: Span;
  /** What lies between the markers. */
  readonly body: Span;
  readonly headers: ReadonlyMap<string, string>;
  /** The decoded body, which a damaged block also has where it can be recovered. It need not be valid DER. */
  readonly der: Uint8Array | undefined;
  /** Empty exactly when Go's `pem.Decode` returns the block. Go skips any other block in silence. */
  readonly faults: readonly PemFault[];
}

const shapeFault = ({ wellFormed, keyword, at }: Marker): PemFault | undefined =>
  wellFormed ? undefined : { kind: "malformed-marker", marker: keyword, at };

function readBlock(text: string, begin: Marker, previous?: Marker, next?: Marker, afterNext?: Marker): PemBlock {
  const end = next?.keyword === "END" ? next : undefined;
  const start = begin.at.end;
  const body = span(start, end ? end.at.start : start + lengthOfOpenBody(text.slice(start, next?.at.start)));
  const lostBreaks = lineBreakFault(text, body);
  const { headers, der, faults: bodyFaults } = readBody(text, body, lostBreaks !== undefined);
  // Without line breaks no marker is in its place, and saying so four times would not help.
  const layoutFaults = lostBreaks
    ? [lostBreaks]
    : [
        faultBefore(text, begin, previous),
        faultAfter(text, begin),
        end && faultBefore(text, end),
        end && faultAfter(text, end, afterNext),
      ];
  const faults: (PemFault | undefined)[] = [shapeFault(begin), end && shapeFault(end), ...layoutFaults];
  if (!end) faults.push({ kind: "missing-end", at: begin.at });
  else faults.push(end.label === begin.label ? undefined : { kind: "label-mismatch", at: end.at }, ...bodyFaults);
  return {
    label: begin.label,
    at: span(begin.at.start, end ? end.at.end : body.end),
    body,
    headers,
    der,
    faults: faults.filter((fault) => fault !== undefined),
  };
}

/** Every block of a text, the damaged ones too. Take off a container's indentation and escapes first. */
export function scanPem(text: string): PemBlock[] {
  const markers = findMarkers(text);
  return markers.flatMap((marker, index) =>
    marker.keyword === "BEGIN"
      ? [readBlock(text, marker, markers[index - 1], markers[index + 1], markers[index + 2])]
      : [],
  );
}
