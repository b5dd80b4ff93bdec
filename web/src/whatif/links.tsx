// The ways into the What if view, whose code is fetched only when it is opened.
import { t } from "#macro";
import type { SubjectChangeInput } from "../api/generated";
import { lazy } from "../lib/lazy";
import type { Params } from "../lib/url";
import { paramsOf } from "./changes";

export const WhatIf = lazy(() => import("./WhatIf").then((module) => module.WhatIf));

/** These are sums of other things, which no setting makes smaller. */
const FIXED_KINDS = ["UNEXPLAINED", "HOOK"];

interface Props {
  subject: Omit<SubjectChangeInput, "scale">;
  href(changes: Params): string;
}

export function ReplayLinks({ subject: { kind, name, repository }, href }: Props) {
  if (FIXED_KINDS.includes(kind)) return null;
  const scaled = (scale: number) => href(paramsOf({ subjects: [{ kind, name, repository, scale }] }));
  return (
    <span class="line wrap">
      <span class="muted">{t`What if`}</span>
      <a class="button" href={scaled(0)}>{t`without this`}</a>
      <a class="button" href={scaled(0.5)}>{t`halved`}</a>
    </span>
  );
}
