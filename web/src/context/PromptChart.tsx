import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { t } from "#macro";
import type { PromptSeries } from "../api/generated";
import { compact } from "../lib/format";
import { clamp, useLatest, useWidth } from "../lib/hooks";
import { useScheme } from "../lib/theme";
import { Badge, Swatch } from "../ui/Badge";
import { Facts, Tooltip } from "../ui/Layout";
import { Cost, Tokens } from "../ui/Values";
import { dataOf, type Layer, optionsOf, showsWindow } from "./plot";
import "uplot/dist/uPlot.min.css";
import "./chart.css";

interface Props {
  series: PromptSeries;
  /** From the bottom up. Without them, each prompt is one bar. */
  layers?: Layer[];
  height: number;
  selectedId?: string | null;
  onPick(turnId: string): void;
}

export function PromptChart({ series, layers: given, height, selectedId, onPick }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const pressedAt = useRef(0);
  const [hover, setHover] = useState<{ index: number; x: number; y: number }>();
  const width = useWidth(frame);
  const scheme = useScheme();
  const layers = useMemo(
    () => given ?? [{ label: t`Prompt`, tone: "prompt" as const, tokens: series.promptTokens }],
    [given, series],
  );
  const selected = series.turnIds.indexOf(selectedId ?? "");
  const picture = useLatest({ series, layers, selected });
  const last = series.turnIds.length - 1;

  useLayoutEffect(() => {
    if (!frame.current) return;
    const made = new uPlot(
      { ...optionsOf(picture), width: frame.current.clientWidth, height },
      dataOf(picture.current),
      frame.current,
    );
    plot.current = made;
    return () => made.destroy();
  }, [scheme, layers.map(({ tone }) => tone).join()]);
  useLayoutEffect(() => {
    // New calls leave a zoomed chart where it is.
    const { min = 0, max = Infinity } = plot.current?.status ? (plot.current.scales.x ?? {}) : {};
    const zoomed = max - min < (plot.current?.data[0].length ?? 0) && max < last + 1;
    plot.current?.setData(dataOf(picture.current));
    if (zoomed) plot.current?.setScale("x", { min: min + 0.5, max: max - 0.5 });
  }, [series, layers]);
  useLayoutEffect(() => void (width && plot.current?.setSize({ width, height })), [width, height]);
  useLayoutEffect(() => void (plot.current?.status && plot.current.redraw(false)), [selected]);

  const indexAt = ({ clientX }: MouseEvent) => {
    const left = plot.current?.over.getBoundingClientRect().left ?? 0;
    return clamp(Math.round(plot.current?.posToVal(clientX - left, "x") ?? 0), 0, last);
  };
  const pick = (index: number) => series.turnIds[index] && onPick(series.turnIds[index]);
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Enter" && hover) pick(hover.index);
    if (!by || !plot.current) return;
    event.preventDefault();
    const index = clamp((hover?.index ?? selected) + by, 0, last);
    const { left, top } = plot.current.over.getBoundingClientRect();
    const x = plot.current.valToPos(index, "x");
    plot.current.setCursor({ left: x, top: 0 });
    setHover({ index, x: left + x, y: top });
  };

  const limit = series.contextWindows.findLast(Boolean);
  return (
    <div class="stack">
      <div
        ref={frame}
        class="chart"
        style={{ height }}
        role="slider"
        tabIndex={0}
        aria-label={t`Prompt size per call`}
        aria-valuenow={series.callNumbers[hover?.index ?? Math.max(selected, 0)]}
        aria-valuemin={series.callNumbers[0]}
        aria-valuemax={series.callNumbers[last]}
        onMouseMove={(event) => setHover({ index: indexAt(event), x: event.clientX, y: event.clientY })}
        onMouseLeave={() => setHover(undefined)}
        onBlur={() => setHover(undefined)}
        onMouseDown={(event) => {
          pressedAt.current = event.clientX;
        }}
        onClick={(event) => Math.abs(event.clientX - pressedAt.current) < 6 && pick(indexAt(event))}
        onContextMenu={(event) => {
          event.preventDefault();
          plot.current?.setData(dataOf(picture.current));
        }}
        onKeyDown={onKeyDown}
      />
      <p class="figures chart-legend">
        {given?.toReversed().map(({ label, tone }) => (
          <span key={label}>
            <Swatch tone={tone} /> {label}
          </span>
        ))}
        {limit && (
          <span>
            {showsWindow(series) && <span class="key-window" />}{" "}
            {showsWindow(series) ? t`Window ${compact(limit)}` : t`Window ${compact(limit)}, above the chart`}
          </span>
        )}
        {series.followsCompaction.includes(true) && (
          <span>
            <span class="key-compaction" /> {t`Compaction`}
          </span>
        )}
        {series.cacheRebuildTokens.some(Boolean) && (
          <span>
            <span class="key-rebuild" /> {t`Cache rebuild`}
          </span>
        )}
        {series.inherited.includes(true) && <span>{t`Faded: inherited`}</span>}
      </p>
      {hover && (
        <Tooltip x={hover.x} y={hover.y}>
          <CallTip series={series} layers={given ?? []} index={hover.index} />
        </Tooltip>
      )}
    </div>
  );
}

function CallTip({ series, layers, index }: { series: PromptSeries; layers: Layer[]; index: number }) {
  const callNumber = series.callNumbers[index] ?? "";
  const rebuilt = series.cacheRebuildTokens[index];
  return (
    <>
      <p class="line">
        <strong>{t`Call #${callNumber}`}</strong>
        {series.followsCompaction[index] && <Badge tone="summary">{t`after compaction`}</Badge>}
        {series.inherited[index] && <Badge outline>{t`inherited`}</Badge>}
      </p>
      <Facts
        of={{
          [t`Prompt`]: <Tokens value={series.promptTokens[index]} />,
          [t`Cost`]: <Cost value={series.costs[index]} certainty={series.costCertainties[index]} />,
          [t`Cache rebuild`]: Boolean(rebuilt) && <Tokens value={rebuilt} />,
        }}
      />
      {layers.toReversed().map(
        ({ label, tone, tokens }) =>
          Boolean(tokens[index]) && (
            <p key={label} class="line">
              <Swatch tone={tone} />
              <span class="grow">{label}</span>
              <Tokens value={tokens[index]} />
            </p>
          ),
      )}
    </>
  );
}
