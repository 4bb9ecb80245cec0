// Works a roll's dice out again from its draw's secret, as docs/fairness.md describes.
// It checks the faces that the reader sees on the page, and asks the server for nothing.

const utf8 = (text) => new TextEncoder().encode(text);
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const toHex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function hmac(key, text) {
  const usable = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return crypto.subtle.sign("HMAC", usable, utf8(text));
}

async function face(key, label, sides) {
  const fairBelow = 2n ** 64n - (2n ** 64n % sides);
  for (let attempt = 0; ; attempt++) {
    const number = new DataView(await hmac(key, `${label}#${attempt}`)).getBigUint64(0);
    if (number < fairBelow) return String((number % sides) + 1n);
  }
}

async function check() {
  if (!crypto.subtle) {
    return ["", "This browser cannot do the check here: it allows that only over https. Nothing was checked."];
  }
  const dice = [...document.querySelectorAll(".thrown")];
  if (!dice.length) return ["", "These dice are still sealed, so there is nothing to check yet."];
  for (const die of dice) {
    const draw = document.querySelector(`[data-number="${die.dataset.draw}"]`);
    const secret = draw?.querySelector(".secret");
    if (!secret) return ["failed", "Rejected. A die is shown without the secret that it came from."];
    const bytes = fromHex(secret.textContent);
    if (toHex(await crypto.subtle.digest("SHA-256", bytes)) !== draw.querySelector(".commitment").textContent) {
      return ["failed", "Rejected. The secret does not match the fingerprint that was published."];
    }
    const sides = die.querySelector("small span").textContent;
    const due = await face(await hmac(bytes, draw.dataset.salt), die.dataset.label, BigInt(sides));
    const shown = die.querySelector("b").textContent;
    die.classList.add(String(due === shown));
    if (due !== shown) return ["failed", `Rejected. The page shows ${shown} on a d${sides}, but the secret gives ${due}.`];
  }
  return ["verified", "Confirmed. The secret matches its fingerprint, and gives exactly the dice shown."];
}

const button = document.getElementById("check");
button.hidden = false;
button.addEventListener("click", async () => {
  const [verdict, finding] = await check().catch(() => ["failed", "Rejected. The numbers on this page cannot be read."]);
  document.getElementById("own-check").className = `card verdict ${verdict}`;
  document.getElementById("finding").textContent = finding;
});
