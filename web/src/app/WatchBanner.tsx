import { t } from "#macro";
import { useOperation } from "../api/client";
import { WatchProblems } from "../api/generated";
import { problemText } from "../wording/problems";
import "./watch-banner.css";

/** Says that the page may be out of date, for as long as the server cannot follow its logs. */
export function WatchBanner() {
  const problems = useOperation(WatchProblems, {}).data?.watchProblems;
  if (!problems?.length) return null;
  return (
    <div class="watch-banner" role="alert">
      <strong>{t`New activity may be missing.`}</strong>
      <ul>
        {problems.map((problem) => (
          <li key={problem.message}>{problemText(problem)}</li>
        ))}
      </ul>
    </div>
  );
}
