// Talks to the server about the game that this page shows.

let gameNumber;

export const chooseGame = (number) => (gameNumber = number);

/** The server understood, and says why not in `findings`. */
export class Refusal extends Error {
  constructor(findings) {
    super(findings[0]?.message);
    this.findings = findings;
  }
}

async function send(path, body) {
  const url = path.startsWith("/") ? path : `/games/${gameNumber}/${path}`;
  const json = () => ({ headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  const options = body && { method: "POST", ...(body instanceof FormData ? { body } : json()) };
  const response = await fetch(url, options).catch(() => {
    throw new Error("The studio did not answer. Check that it is still running, and try again.");
  });
  if (!response.ok) throw new Error(`The studio answered ${response.status} ${response.statusText}.`);
  return response;
}

async function read(response) {
  const answer = await response.json();
  if (answer.refused) throw new Refusal(answer.refused);
  return answer;
}

export const get = async (path) => read(await send(path));
export const post = async (path, body = {}) => read(await send(path, body));

/** Saves the answer as a file, and returns its name. */
export async function download(path, body = {}) {
  const response = await send(path, body);
  const disposition = response.headers.get("Content-Disposition");
  if (!disposition) return read(response);
  const link = document.createElement("a");
  link.download = decodeURIComponent(disposition.split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
