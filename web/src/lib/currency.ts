// The currency that costs are shown in. Every cost stays in US dollars until it is written on the page.

export interface Currency {
  code: string;
  /** How much of it one US dollar buys. */
  rate: number;
}

export const US_DOLLAR: Currency = { code: "USD", rate: 1 };
export const CURRENCY_CODES = Intl.supportedValuesOf("currency");

const KEY = "turnlens-currency";

export const isCurrency = ({ code, rate }: Currency) =>
  CURRENCY_CODES.includes(code) && Number.isFinite(rate) && rate >= 0.0001 && rate <= 1_000_000;

function stored(): Currency {
  try {
    const chosen = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return isCurrency(chosen) ? chosen : US_DOLLAR;
  } catch {
    return US_DOLLAR;
  }
}

export const currency = stored();

/** Loads the page again. It throws if the browser stores nothing. */
export function switchCurrency(chosen: Currency): void {
  localStorage.setItem(KEY, JSON.stringify(chosen));
  location.reload();
}
