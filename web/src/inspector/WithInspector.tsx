import type { ComponentChildren } from "preact";
import { t } from "#macro";
import { clamp, useKeys } from "../lib/hooks";
import { useRemembered } from "../lib/memory";
import { useUrl } from "../lib/url";
import { select, usePage } from "../session/page";
import type { Entry } from "../trajectory/entry";
import { Inspector } from "./Inspector";
import "./inspector.css";

const MIN_WIDTH = 320;
const MIN_VIEW_WIDTH = 420;

/** A view, and beside it the record that the address selects. With `entry`, its summary shows before any fetch. */
export function WithInspector({ entry, children }: { entry?: Entry; children: ComponentChildren }) {
  const id = useUrl().searchParams.get("record");
  const [width, setWidth] = useRemembered(usePage().memoryKey, "inspectorWidth", 500);
  const widest = innerWidth - MIN_VIEW_WIDTH;
  const resize = (wanted: number) => setWidth(Math.round(clamp(wanted, MIN_WIDTH, widest)));
  useKeys({ Escape: () => (id ? select(null) : false) });
  return (
    <div class="split">
      <div class="view">{children}</div>
      {id && (
        <aside class="inspector" aria-label={t`Inspector`} style={{ "--width": `${width}px` }}>
          <hr
            class="splitter"
            tabIndex={0}
            aria-label={t`Width of the inspector`}
            aria-orientation="vertical"
            aria-valuenow={width}
            aria-valuemin={MIN_WIDTH}
            aria-valuemax={widest}
            onPointerDown={(event) => {
              event.preventDefault();
              event.currentTarget.setPointerCapture(event.pointerId);
            }}
            onPointerMove={(event) =>
              event.currentTarget.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX)
            }
            onKeyDown={(event) => {
              const by = { ArrowLeft: 24, ArrowRight: -24 }[event.key];
              if (!by) return;
              event.preventDefault();
              resize(width + by);
            }}
          />
          <Inspector key={id} id={id} entry={entry} />
        </aside>
      )}
    </div>
  );
}
