import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "#macro";
import { Failure } from "../ui/States";

/** A component whose code is fetched when it is first shown. `standIn` is shown until then. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  standIn: (props: Props) => ComponentChildren = () => null,
) {
  let Loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [outcome, setOutcome] = useState<"loaded" | "failed">();
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    if (outcome !== "failed") return <>{standIn(props)}</>;
    const error = new Error(t`This part of the page could not be loaded. The server has stopped or was updated.`);
    return <Failure error={error} retry={() => location.reload()} />;
  };
}
