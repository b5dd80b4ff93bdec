import { t } from "#macro";

/** The images among a message's parts. Those that the log holds come from this server. */
export function Images({ parts }: { parts: readonly { kind: string; imageUrl: string | null }[] }) {
  const urls = parts.filter(({ kind }) => kind === "IMAGE").map(({ imageUrl }) => imageUrl);
  if (!urls.length) return null;
  return (
    <div class="line wrap images">
      {urls.map((url, index) =>
        url ? (
          <a key={index} href={url} target="_blank" rel="noopener">
            <img src={url} alt={t`Attachment ${index + 1}`} loading="lazy" />
          </a>
        ) : (
          <p key={index} class="muted">{t`An image that the log does not hold.`}</p>
        ),
      )}
    </div>
  );
}
