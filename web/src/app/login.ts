// Tabs share one login. When it changes, each loads again, which clears what it had fetched and whose name it showed.
const otherTabs = new BroadcastChannel("turnlens:login");
otherTabs.onmessage = () => location.reload();

// A page that Back takes from the browser's cache heard nothing while it lay there.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export const announceLoginChange = () => otherTabs.postMessage(null);
