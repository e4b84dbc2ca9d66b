import type { Span } from "../base/span";
import { certificateFolds } from "../domains/certificates/navigation";
import type { Analysis } from "../engine/analyse";

export const folds = ({ file }: Analysis): Span[] => certificateFolds(file);
