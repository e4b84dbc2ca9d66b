import { mightHoldCommands } from "./command-marks";
import { baseNameOf, CONFIG_FILE_NAME } from "./file-names";
import { mightBeOurLog } from "./log-marks";
import { isOpensslDraft, mightBeOpenssl } from "./openssl-marks";
import { mightBeDerFile, mightHoldPem } from "./pem-marks";
import { mightBeChartSecret, mightBeChartValues, mightBeProvisioning } from "./rancher-marks";
import { isRke1Draft, isRke1State, mightBeRke1 } from "./rke1-marks";
import { mightBeRke2 } from "./rke2-marks";

/** Whether a document is worth starting the server for. */
export function mightConcernUs(path: string, written: string): boolean {
  // A string in another file has its line breaks escaped.
  const text = written.replaceAll("\\n", "\n");
  return (
    baseNameOf(path) === CONFIG_FILE_NAME ||
    mightBeOurLog(path, written) ||
    mightBeRke1(path, text) ||
    isRke1State(path, text) ||
    mightBeRke2(path, text) ||
    mightBeProvisioning(text) ||
    mightBeChartValues(path, text) ||
    mightBeChartSecret(text) ||
    isRke1Draft(path, text) ||
    mightBeOpenssl(text) ||
    mightHoldCommands(text) ||
    isOpensslDraft(path, text) ||
    mightHoldPem(written) ||
    mightBeDerFile(path, written)
  );
}
