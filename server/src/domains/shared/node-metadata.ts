export const TAINT_EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];
