import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { clamp, useWidth } from "../lib/hooks";
import { useScheme } from "../lib/theme";
import { Tooltip } from "../ui/Layout";
import { fitted, type Interval, zoomed } from "./axis";
import { draw, heightOf, type Scene, spanAt } from "./draw";

interface Props {
  label: string;
  scene: Scene;
  /** Where the page scrolls, the wheel zooms only with Ctrl held. */
  wheelScrolls?: boolean;
  onView(view: Interval | null): void;
  onDrag(range: Interval): void;
  onClear(): void;
  onPick(index: number): void;
  describe(index: number): ComponentChildren;
}

interface Gesture {
  x: number;
  pans: boolean;
  view: Interval;
  moved: boolean;
}

/** Spans on a canvas. Drag marks a range, the wheel zooms, right-drag pans and right-click clears. */
export function Lanes({ label, scene, wheelScrolls, onView, onDrag, onClear, onPick, describe }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gesture = useRef<Gesture | null>(null);
  const [dragged, setDragged] = useState<Interval | null>(null);
  const [hover, setHover] = useState<{ index: number; x: number; y: number }>();
  const width = useWidth(canvas);
  const scheme = useScheme();

  // After the paint, so that the rows beside it need not wait for ten thousand spans.
  useEffect(() => {
    if (canvas.current && width && scheme) draw(canvas.current, width, { ...scene, range: dragged ?? scene.range });
  }, [scene, width, dragged, scheme]);

  const { axis, view } = scene;
  const size = view[1] - view[0];
  const positionAt = (x: number) => view[0] + clamp(x / width, 0, 1) * size;
  const rangeOf = (a: number, b: number): Interval => [positionAt(Math.min(a, b)), positionAt(Math.max(a, b))];

  const press = (event: PointerEvent) => {
    canvas.current?.setPointerCapture(event.pointerId);
    setHover(undefined);
    const pans = event.button !== 0 || (event.pointerType === "touch" && size < axis.length);
    gesture.current = { x: event.offsetX, pans, view, moved: false };
  };

  const move = (event: PointerEvent) => {
    const held = gesture.current;
    const span = held ? undefined : spanAt(scene, width, event.offsetX, event.offsetY);
    setHover(span && { index: span.index, x: event.clientX, y: event.clientY });
    if (!held) return;
    held.moved ||= Math.abs(event.offsetX - held.x) > 3;
    if (!held.moved) return;
    if (held.pans) onView(fitted(axis, held.view[0] - ((event.offsetX - held.x) / width) * size, size));
    else setDragged(rangeOf(held.x, event.offsetX));
  };

  const cancel = () => {
    gesture.current = null;
    setDragged(null);
  };

  const release = (event: PointerEvent) => {
    const held = gesture.current;
    cancel();
    if (!held) return;
    if (held.moved) {
      if (!held.pans) onDrag(rangeOf(held.x, event.offsetX));
    } else if (event.button === 2) {
      onClear();
    } else {
      const span = spanAt(scene, width, event.offsetX, event.offsetY);
      if (span) onPick(span.index);
    }
  };

  const wheel = (event: WheelEvent) => {
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (wheelScrolls && !sideways && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    setHover(undefined);
    if (sideways) onView(fitted(axis, view[0] + ((event.deltaX || event.deltaY) / width) * size, size));
    else onView(zoomed(axis, view, Math.exp(clamp(event.deltaY, -120, 120) / 300), positionAt(event.offsetX)));
  };

  return (
    <>
      <canvas
        ref={canvas}
        class="lanes"
        role="img"
        aria-label={label}
        style={{ height: heightOf(scene), cursor: hover ? "pointer" : "crosshair" }}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={cancel}
        onPointerLeave={() => setHover(undefined)}
        onContextMenu={(event) => event.preventDefault()}
        onWheel={wheel}
      />
      {hover && (
        <Tooltip x={hover.x} y={hover.y}>
          {describe(hover.index)}
        </Tooltip>
      )}
    </>
  );
}
