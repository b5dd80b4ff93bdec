import { useState } from "preact/hooks";
import { t } from "#macro";
import { CURRENCY_CODES, currency, isCurrency, switchCurrency, US_DOLLAR } from "../lib/currency";
import { currencyName, currencySign } from "../lib/format";
import { Button } from "./Controls";
import { Dialog } from "./Dialog";

const OFFERED_FIRST = ["USD", "CNY", "EUR"];

export function CurrencySwitch() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" aria-label={t`Display currency`} title={t`Display currency`} onClick={() => setOpen(true)}>
        {currencySign}
      </Button>
      {open && <CurrencyDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function CurrencyDialog({ onClose }: { onClose(): void }) {
  const [code, setCode] = useState(currency.code);
  const [rate, setRate] = useState(String(currency.rate));
  const [refusal, setRefusal] = useState<string>();
  const isDollar = code === US_DOLLAR.code;

  function choose(chosen: string): void {
    setCode(chosen);
    setRate(chosen === currency.code ? String(currency.rate) : "");
    setRefusal(undefined);
  }

  function save(event: SubmitEvent): void {
    event.preventDefault();
    // A Chinese keyboard may type full-width digits.
    const chosen = isDollar ? US_DOLLAR : { code, rate: Number(rate.normalize("NFKC")) };
    try {
      if (isCurrency(chosen)) switchCurrency(chosen);
      else setRefusal(t`Give a rate from 0.0001 to 1,000,000, such as 7.2.`);
    } catch {
      setRefusal(t`This browser stores nothing for this page, so the currency cannot be kept.`);
    }
  }

  return (
    <Dialog title={t`Display currency`} width={400} onClose={onClose}>
      <form class="dialog-body stack" onSubmit={save}>
        <label class="stack">
          {t`Currency`}
          <select
            class="field"
            style={{ maxWidth: "none" }}
            value={code}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {[...new Set([...OFFERED_FIRST, ...CURRENCY_CODES])].map((each) => (
              <option key={each} value={each}>{`${each} ${currencyName(each)}`}</option>
            ))}
          </select>
        </label>
        {!isDollar && (
          <label class="stack">
            {t`${code} for one US dollar`}
            <input
              class="field"
              inputMode="decimal"
              value={rate}
              onInput={(event) => setRate(event.currentTarget.value)}
            />
          </label>
        )}
        {refusal && (
          <p class="failed" role="alert">
            {refusal}
          </p>
        )}
        <p class="muted">{t`This changes only what this browser shows. Stored costs, the API and CSV files stay in US dollars. No rate is fetched.`}</p>
        <button type="submit" class="button primary">{t`Save`}</button>
      </form>
    </Dialog>
  );
}
