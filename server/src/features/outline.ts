import { certificateOutline } from "../domains/certificates/navigation";
import type { Fragment } from "../embedding/fragment";
import type { Analysis } from "../engine/analyse";
import type { OutlineItem } from "../workspace/domain";

function inHost(fragment: Fragment, item: OutlineItem): OutlineItem {
  const children = item.children.map((child) => inHost(fragment, child));
  return { ...item, at: fragment.toHost(item.at), nameAt: fragment.toHost(item.nameAt), children };
}

export function outline({ file, subjects }: Analysis): OutlineItem[] {
  const ofFormats = subjects.flatMap(({ fragment, format, model }) =>
    (format.outline?.(model) ?? []).map((item) => inHost(fragment, item)),
  );
  return [...ofFormats, ...certificateOutline(file)];
}
