import { SETTLED, useOperation } from "../api/client";
import { Viewer } from "../api/generated";

export const useViewer = () => useOperation(Viewer, {}, { session: SETTLED }).data?.viewer;
