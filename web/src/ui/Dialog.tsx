import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "#macro";
import { IconButton } from "./Controls";

interface Props {
  title: string;
  width?: number;
  /** Stands in place of the title. */
  header?: ComponentChildren;
  /** It holds something that a stray click outside it must not lose. */
  holdsWork?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, width, header, holdsWork, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // Which gives the focus back.
  }, []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      style={{ "--width": width && `${width}px` }}
      onCancel={(event) => {
        if (event.target !== element.current) return; // A file input's own cancel bubbles up to here.
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => event.target === element.current && !holdsWork && onClose()}
    >
      <header>
        {header ?? <h2 class="grow clip">{title}</h2>}
        <IconButton icon="close" label={t`Close`} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
