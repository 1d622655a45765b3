/*
 * A player's private page: decrypts the script that the link's key selects, and shows its views.
 *
 * The URL's fragment is `key=AGE-SECRET-KEY-…&page=VIEW`. The key is written nowhere else: links in the page omit it,
 * and it is added when one is followed. A view dispatches "fasti:view" when it first enters the document, so that the
 * other scripts can initialise it. journal/site/private_pages/files.py defines the format of the ciphertext.
 */
(() => {
  "use strict";
  const KEY_PATTERN = /AGE-SECRET-KEY-1[0-9A-Z]{58}/;
  const LENGTH_PREFIX_BYTES = 4;
  const { sharedMarkup, content: previewContent } = JSON.parse(document.getElementById("private-data").textContent);
  const main = document.querySelector("main");
  const navigation = document.querySelector(".masthead nav");
  const siteTitle = document.querySelector(".masthead .campaign").textContent;
  // A mail program can change the case of a link, break it with a space, or include the punctuation that follows it.
  const parseKey = () => location.hash.replaceAll("%20", "").toUpperCase().match(KEY_PATTERN)?.[0];
  const key = parseKey();
  const digestBytes = age.sha256(new TextEncoder().encode(key ?? "")).slice(0, 16);
  const keyDigest = Array.from(digestBytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const viewElements = new Map();
  let content = null;

  document.documentElement.dataset.reader = keyDigest; // separates the stored reply tokens of players who share a browser
  window.fastiSharedMarkup = sharedMarkup;
  // A page that is served over plain http has no WebCrypto. This error makes age use its own X25519.
  crypto.subtle ??= {
    importKey() {
      throw new DOMException("WebCrypto needs a secure context", "NotSupportedError");
    },
  };

  /** Return the fragment for `route`, such as `page=orders`, with the key. */
  const buildFragment = (route) => `#${[key && `key=${key}`, route].filter(Boolean).join("&")}`;

  function showMessage(name) {
    for (const message of main.querySelectorAll("[data-message]")) message.hidden = message.dataset.message !== name;
  }

  /** Return a promise of the Base64 ciphertext for `key`, or of null. It is a script, because file:// has no fetch. */
  function loadCiphertext() {
    return new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: `${keyDigest}.js` });
      script.onload = script.onerror = () => resolve(window.fastiCiphertext ?? null);
      document.head.append(script);
    });
  }

  async function decryptContent(ciphertext) {
    const decrypter = new age.Decrypter();
    decrypter.addIdentity(key);
    const payload = await decrypter.decrypt(Uint8Array.from(atob(ciphertext), (character) => character.charCodeAt(0)));
    const byteCount = new DataView(payload.buffer, payload.byteOffset).getUint32(0);
    const compressedJson = new Blob([payload.subarray(LENGTH_PREFIX_BYTES, LENGTH_PREFIX_BYTES + byteCount)]);
    return new Response(compressedJson.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  /** Return `frame` as map.js reads it. Its markup is joined only when it is shown. */
  const expandFrame = ({ parts, focus }) => ({
    focus,
    get parts() {
      const joinFragments = (indices) => indices.map((index) => content.fragments[index]).join("<");
      return Object.fromEntries(Object.entries(parts).map(([name, indices]) => [name, joinFragments(indices)]));
    },
  });

  /** Show the view that the fragment names, or else the report. Only that view is in the document. */
  function showCurrentView() {
    FormUtils.loadFragment();
    const requestedId = FormUtils.linkedDraft ? "orders" : new URLSearchParams(location.hash.slice(1)).get("page");
    const viewId = Object.hasOwn(content.views, requestedId) ? requestedId : "report";
    const stepParameter = viewId === "timeline" ? (location.hash.match(/&turn-\d+$/)?.[0] ?? "") : "";
    history.replaceState(null, "", buildFragment(viewId === "report" ? "" : `page=${viewId}${stepParameter}`));
    const isNew = !viewElements.has(viewId);
    if (isNew) viewElements.set(viewId, FormUtils.createElement("div", { className: "view", innerHTML: content.views[viewId] }));
    const view = viewElements.get(viewId);
    if (!view.isConnected) main.replaceChildren(view);
    if (isNew) view.dispatchEvent(new Event("fasti:view", { bubbles: true }));
    for (const link of navigation.querySelectorAll("a"))
      link.ariaCurrent = link.dataset.view === viewId.split("/")[0] ? "page" : null;
    // The title is stored in the browser's history, so it names the kind of view and nothing in it.
    document.title = `${navigation.querySelector("[aria-current]").textContent} · ${siteTitle}`;
  }

  function focusElement(element) {
    if (!element) return;
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  /** Follow a link within the page, keeping the key in the fragment. */
  function handleLinkClick(event) {
    const target = event.target.closest('a[href^="#"]')?.getAttribute("href").slice(1);
    if (!target || event.button > 1) return;
    event.preventDefault();
    if (!target.startsWith("page=")) {
      document.getElementById(target)?.scrollIntoView();
      return focusElement(document.getElementById(target));
    }
    if (event.target.closest(".map-film")) return main.querySelector("[data-step]:not([hidden])").scrollIntoView();
    location.hash = buildFragment(target === "page=report" ? "" : target);
    showCurrentView();
    scrollTo(0, 0);
    focusElement(main.querySelector("h1"));
  }

  async function openPage() {
    if (!previewContent && !key) return showMessage(/^#k/i.test(location.hash) ? "truncated-key" : "missing-key");
    showMessage("loading");
    // Which fonts a browser requests depends on the text that it shows, so all of them are requested.
    for (const font of document.fonts) font.load().catch(() => null);
    const ciphertext = previewContent ? null : await loadCiphertext();
    if (!previewContent && !ciphertext) return showMessage("unknown-key");
    content = previewContent ?? (await decryptContent(ciphertext).catch(() => null));
    if (!content) return showMessage("unreadable");
    window.fastiFrames = content.frames.map(expandFrame);
    for (const link of navigation.querySelectorAll("a")) link.href = `#page=${link.dataset.view}`;
    navigation.hidden = false;
    showCurrentView();
  }

  addEventListener("DOMContentLoaded", openPage);
  addEventListener("hashchange", () => {
    if (!content || (parseKey() ?? key) !== key) location.reload();
    else showCurrentView();
  });
  for (const eventType of ["click", "auxclick"]) addEventListener(eventType, handleLinkClick);
  main.addEventListener("map:step", ({ detail }) => {
    for (const entry of main.querySelectorAll("[data-step]")) entry.hidden = +entry.dataset.step !== detail.stepIndex;
  });
  // A browser prints the page's address in the margin, and a battle sheet goes to the table.
  addEventListener("beforeprint", () => {
    const fragment = location.hash;
    history.replaceState(null, "", location.pathname + location.search);
    addEventListener("afterprint", () => fragment && history.replaceState(null, "", fragment), { once: true });
  });
})();
