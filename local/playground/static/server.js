// The connection to the playground's server.

const RETRY_MS = 1000;

let poll = new AbortController();

export class Refusal extends Error {}

export async function act(name, fields) {
  const response = await fetch("api/act", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ act: name, ...fields }),
  });
  const body = await response.json();
  if (!response.ok) throw new Refusal(body.error);
  return body;
}

// Call `show` with each new screen of this player, until the next call of `watch`.
export async function watch(player, { connect, show, missing, online }) {
  poll.abort();
  const { signal } = (poll = new AbortController());
  let revision = -1;
  while (!signal.aborted) {
    let response, screen;
    try {
      if (revision < 0) await connect();
      response = await fetch(`api/screen?player=${player}&after=${revision}`, { signal });
      if (response.status === 200) screen = await response.json();
    } catch {
      if (signal.aborted) return;
      online(false);
      revision = -1;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    if (signal.aborted) return;
    online(true);
    if (!response.ok) return missing();
    if (screen) {
      revision = screen.revision;
      show(screen);
    }
  }
}
