import { mightHoldCommands } from "./command-marks";
import { baseNameOf, CONFIG_FILE_NAME } from "./file-names";
import { hasKeyWord } from "./key-words";
import { mightBeOurLog } from "./log-marks";
import { isOpensslDraft, mightBeOpenssl } from "./openssl-marks";
import { mightBeDerFile, mightHoldPem } from "./pem-marks";
import { mightBeChartSecret, mightBeChartValues, mightBeNamedAsValues, mightBeProvisioning } from "./rancher-marks";
import { isRke1Draft, isRke1State, mightBeRke1 } from "./rke1-marks";
import { mightBeRke2, mightBeRke2Path } from "./rke2-marks";

const concernsUsByName = (path: string, text: string): boolean =>
  baseNameOf(path) === CONFIG_FILE_NAME ||
  mightBeRke2Path(path) ||
  mightBeNamedAsValues(path, text) ||
  isRke1Draft(path, text) ||
  isOpensslDraft(path, text);

const concernsUsByWords = (path: string, text: string): boolean =>
  hasKeyWord(text) &&
  (mightBeRke1(path, text) ||
    mightBeRke2(path, text) ||
    mightBeProvisioning(text) ||
    mightBeChartValues(path, text) ||
    mightBeChartSecret(text) ||
    mightHoldCommands(text));

/** Whether a document is worth starting the server for. */
export function mightConcernUs(path: string, written: string): boolean {
  // A string in another file has its line breaks escaped.
  const text = written.replaceAll("\\n", "\n");
  return (
    concernsUsByName(path, text) ||
    mightBeOurLog(path, written) ||
    concernsUsByWords(path, text) ||
    isRke1State(path, text) ||
    mightBeOpenssl(text) ||
    mightHoldPem(written) ||
    mightBeDerFile(path, written)
  );
}
