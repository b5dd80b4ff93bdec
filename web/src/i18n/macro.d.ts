// Lingui's macros. The build replaces each use with a look-up, so no module of this name exists.
declare module "#macro" {
  import type { ComponentChildren, VNode } from "preact";

  export function t(text: TemplateStringsArray, ...values: (string | number)[]): string;
  /** `context` tells apart two meanings of the same English. */
  export function t(descriptor: { message: string; context: string }): string;
  /** In each form, # stands for the number. */
  export function plural(value: number, forms: { one: string; other: string }): string;
  /** A sentence with elements in it. */
  export function Trans(props: { context?: string; children: ComponentChildren }): VNode;
}
