// The offline page stands at the address that was asked for, so a reload is the way back.
const RETRY_MS = 3000;
const ANSWER_MS = 8000;
const probeUrl = document.getElementById("no-connection")?.dataset.probeUrl ?? "";
let isAsking = false;

// The browser may be online while the server is not, so only an answer counts.
async function returnIfAnswered() {
  if (isAsking || document.hidden) return;
  isAsking = true;
  const asked = fetch(probeUrl, { method: "HEAD", signal: AbortSignal.timeout(ANSWER_MS) });
  const response = await asked.catch(() => null);
  if (response?.ok) location.reload();
  else isAsking = false;
}

setInterval(returnIfAnswered, RETRY_MS);
addEventListener("online", returnIfAnswered);
document.addEventListener("visibilitychange", returnIfAnswered);
document.getElementById("try-again")?.addEventListener("click", () => location.reload());
