import { t } from "#macro";

/** Images that the log holds, from this server. */
export function Images({ urls }: { urls: string[] }) {
  if (!urls.length) return null;
  return (
    <div class="line wrap images">
      {urls.map((url, index) => (
        <a key={index} href={url} target="_blank" rel="noopener">
          <img src={url} alt={t`Attachment ${index + 1}`} loading="lazy" />
        </a>
      ))}
    </div>
  );
}
