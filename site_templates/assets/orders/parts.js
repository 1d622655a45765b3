/* Utilities shared by the order form and the result form: DOM creation, storage, clipboard and mailto URLs. */
"use strict";

window.FormUtils ??= {
  createElement(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter((child) => child || child === 0));
    return element;
  },

  createButton: (text, onclick, properties) =>
    FormUtils.createElement("button", { type: "button", onclick, ...properties }, text),

  // The browser may deny storage access, as in some private windows. The form still works, without persistence.
  loadItem(storageKey, defaultValue, storageName = "localStorage") {
    try {
      return JSON.parse(window[storageName].getItem(storageKey)) ?? defaultValue;
    } catch {
      return defaultValue;
    }
  },

  saveItem(storageKey, value, storageName = "localStorage") {
    try {
      window[storageName].setItem(storageKey, JSON.stringify(value));
    } catch {
      /* storage is unavailable */
    }
  },

  /**
   * Return {storageKey, load, save} for the draft of the form `element`. An embedded form's draft can be secret, so it
   * lasts only as long as the tab, or until the desk accepts it. It is specific to its page and its `initialValue`.
   */
  createDraftStore(element, storageKey, initialValue) {
    const hostForm = element.querySelector("input[type=hidden]")?.form;
    const storageName = hostForm ? "sessionStorage" : "localStorage";
    if (hostForm) storageKey += ` ${location.pathname}${location.search} ${JSON.stringify(initialValue)}`;
    const save = (value) => FormUtils.saveItem(storageKey, value, storageName);
    hostForm?.addEventListener("desk:sent", () => save(null));
    return { storageKey, save, load: (defaultValue) => FormUtils.loadItem(storageKey, defaultValue, storageName) };
  },

  /** The selections from the link in Fasti's reply, as {turn, player, selections}, or undefined. */
  linkedDraft: undefined,

  /** The reply token from the link in the player's report. It authenticates the player's mail. */
  replyToken: undefined,

  /** Read `replyToken` and `linkedDraft` from the URL's fragment, and remove them: the player may share the page URL. */
  loadFragment() {
    const parameters = new URLSearchParams(location.hash.slice(1));
    const urlToken = [...parameters.keys()].find((key) => /^fasti[0-9a-f]{16}$/.test(key));
    const storageKey = FormUtils.tokenStorageKey;
    FormUtils.replyToken = urlToken ?? FormUtils.replyToken ?? FormUtils.loadItem(storageKey);
    if (urlToken) FormUtils.saveItem(storageKey, urlToken);
    if (parameters.has("draft")) FormUtils.linkedDraft = FormUtils.decodeDraft(parameters.get("draft"));
    if (!urlToken && !parameters.has("draft")) return;
    for (const name of [urlToken, "draft"]) parameters.delete(name);
    const fragment = parameters.size ? `#${parameters}` : ""; // a private page's key and view
    history.replaceState(null, "", location.pathname + location.search + fragment);
  },

  tokenStorageKey: `mark ${new URL(".", document.currentScript.src).pathname}${document.documentElement.dataset.reader ?? ""}`,

  /** Call `initForm` for each element that matches `selector`: now, and in each view that a private page shows later. */
  initForms(selector, initForm) {
    document.querySelectorAll(selector).forEach(initForm);
    addEventListener("fasti:view", ({ target }) => target.querySelectorAll(selector).forEach(initForm));
  },

  /** Return the value of the Base64url JSON in `code`, or {} if a mail program has truncated it. */
  decodeDraft(code) {
    try {
      const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
      return JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (character) => character.charCodeAt(0))));
    } catch {
      return {};
    }
  },

  buildMailtoUrl(recipient, subject, body) {
    if (FormUtils.replyToken) subject += ` [${FormUtils.replyToken}]`;
    const address = encodeURIComponent(recipient ?? "").replace("%40", "@");
    return `mailto:${address}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body.replaceAll("\n", "\r\n"))}`;
  },

  /** Copy `text` to the clipboard, and report the outcome in `statusElement`. On failure, select it in `textArea`. */
  async copyToClipboard(
    textArea,
    statusElement,
    successMessage = "Copied. Paste all of it into a mail or a message to the umpire.",
    text = textArea.value,
  ) {
    try {
      await navigator.clipboard.writeText(text);
      statusElement.textContent = successMessage;
    } catch {
      textArea.value = text;
      textArea.select();
      statusElement.textContent = "This browser will not copy for you. Copy the text below yourself.";
    }
  },
};

FormUtils.loadFragment();
