// The server groups days and writes times in the reader's zone, which only the browser knows.
export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const isStored = () => document.cookie.split("; ").includes(`zone=${zone}`);
const wasStored = isStored();
document.cookie = `zone=${zone}; path=/; max-age=34560000; samesite=lax`;

export const zoneIsNew = !wasStored && isStored();
