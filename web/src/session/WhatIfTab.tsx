import { t } from "#macro";
import { sessionSelection } from "../usage/selection";
import { WhatIf } from "../whatif/links";
import { usePage } from "./page";
import { Sheet } from "./Sheet";

export function WhatIfTab() {
  const { place, agent } = usePage();
  return (
    <Sheet tab="what-if">
      {agent.number > 0 && <p class="muted">{t`Of the whole session, not only this subagent`}</p>}
      <WhatIf selection={sessionSelection(place.taskId)} />
    </Sheet>
  );
}
