/*
 * Submits completed orders by clipboard, mail, file or pull request. They are sealed if the turn is (docs/sealing.md).
 * Otherwise a message carries a form block, and a file carries YAML.
 */
"use strict";

class OrderSender {
  // Windows truncates a URL that it passes to another program.
  static MAX_MAILTO_LENGTH = navigator.userAgent.includes("Windows") ? 2000 : 16000;
  static MAX_GITHUB_URL_LENGTH = 8000;
  static MAX_CACHED_SEALS = 40;

  constructor(turn, getPart, storagePrefix) {
    Object.assign(this, { turn, getPart, storagePrefix, latestRequestId: 0 });
    if (getPart("sheet")) return;
    getPart("copy").onclick = () =>
      FormUtils.copyToClipboard(getPart("text"), getPart("said"), undefined, this.submission.text);
    getPart("sending").addEventListener("click", ({ target }) => target.closest("a, button") && this.recordSent());
    getPart("text").addEventListener("copy", () => this.recordSent());
  }

  static formatFlowYaml(value) {
    if (value === null) return "null";
    if (Array.isArray(value)) return `[${value.map(OrderSender.formatFlowYaml).join(", ")}]`;
    if (typeof value === "object") {
      return `{${Object.entries(value)
        .map((pair) => pair.map(OrderSender.formatFlowYaml).join(": "))
        .join(", ")}}`;
    }
    if (/^(?!null$)[\p{L}\d][\p{L}\d/_.'-]*$/iu.test(value)) return String(value);
    const escapeCharacter = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escapeCharacter);
  }

  static formatBlockYaml(mapping, indent = "") {
    return Object.entries(mapping)
      .map(([key, value]) => {
        const [prefix, flowText] = [`${indent}${OrderSender.formatFlowYaml(key)}:`, OrderSender.formatFlowYaml(value)];
        if (!value || typeof value !== "object") return `${prefix} ${flowText}\n`;
        const isNested = Object.values(value).some((item) => typeof item === "object");
        if (!isNested && prefix.length + flowText.length < 64 && key !== "decisions") return `${prefix} ${flowText}\n`;
        if (!Array.isArray(value)) return `${prefix}\n${OrderSender.formatBlockYaml(value, `${indent}  `)}`;
        return `${prefix}\n${value.map((item) => `${indent}  - ${OrderSender.formatFlowYaml(item)}\n`).join("")}`;
      })
      .join("");
  }

  static encodeHex(bytes) {
    return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  formatSubject({ name }) {
    return `${this.turn.title}, turn ${this.turn.number}: ${this.turn.open ? "orders" : "decisions"} from ${name}`;
  }

  getSentStorageKey({ id }, turnNumber = this.turn.number) {
    return `${this.storagePrefix}/${turnNumber}/${id}/sent`;
  }

  /** Return the seal of `orders`. Identical orders reuse a cached seal, so the receipt shown matches what was sent. */
  async sealOrders(player, orders) {
    const { campaign, turn, key: publicKey, commitment, step: paddingBlockSize } = this.turn.seal;
    const storageKey = `fasti/seal/${publicKey}/${player.id}`;
    const listCachedSeals = () => [].concat(FormUtils.loadItem(storageKey, this.sealCache?.[storageKey] ?? []));
    const findCachedSeal = () =>
      [FormUtils.loadItem(this.getSentStorageKey(player), {}), ...listCachedSeals()].find(
        (seal) => seal.orders === orders && seal.name === storageKey,
      );
    if (findCachedSeal()) return findCachedSeal();
    const nonce = OrderSender.encodeHex(crypto.getRandomValues(new Uint8Array(16)));
    const payload = new TextEncoder().encode(
      JSON.stringify({ campaign, turn, player: player.id, nonce, commitment, orders }),
    );
    const paddedPayload = new Uint8Array(Math.ceil(payload.length / paddingBlockSize) * paddingBlockSize).fill(32);
    paddedPayload.set(payload);
    const encrypter = new age.Encrypter();
    encrypter.addRecipient(publicKey);
    const ciphertext = await encrypter.encrypt(paddedPayload);
    const receipt = OrderSender.encodeHex(age.sha256(ciphertext)).slice(0, 32).match(/.{8}/g).join("-");
    const seal = findCachedSeal() ?? { orders, text: age.armor.encode(ciphertext), receipt, name: storageKey };
    this.sealCache = {
      ...this.sealCache,
      [storageKey]: [seal, ...listCachedSeals()].slice(0, OrderSender.MAX_CACHED_SEALS),
    };
    FormUtils.saveItem(storageKey, this.sealCache[storageKey]);
    return seal;
  }

  /** Return the form block of `orders`, the YAML of `selections`. */
  formatMessage(player, orders, selections) {
    const { campaign: campaignId, number: turnNumber, open: isOpen } = this.turn;
    const labels = selections.map((selection) =>
      selection.option.text
        ? Draft.formatSelection({ ...selection, text: FormBlock.formatExcerpt(selection.text) })
        : `${Draft.formatSelection(selection)}.`,
    );
    const heading = `${isOpen ? "Orders" : "Decisions"} from ${player.name} for turn ${turnNumber}`;
    const emptySummary = this.turn.is_hidden ? "No new orders." : "No orders. Everything holds.";
    const summaryLines = [heading, ...(labels.length ? labels : [emptySummary])];
    return FormBlock.formatBlock({ kind: "orders", campaignId, turnNumber, summaryLines, content: orders });
  }

  /** Prepare `sheet`, made from `selections` by `player`, for sending. It is null while there is nothing legal to send. */
  async prepareSubmission(player, sheet, selections) {
    const { turn, getPart } = this;
    const requestId = ++this.latestRequestId;
    const orders =
      sheet &&
      `# ${player.id || "umpire"}, turn ${turn.number}\n${OrderSender.formatBlockYaml(sheet) || "decisions: {}\n"}`;
    getPart("send").disabled = !sheet;
    getPart("sending").hidden = !sheet;
    getPart("unready").hidden = Boolean(sheet);
    if (getPart("sheet")) return void (getPart("sheet").value = orders ?? "");
    Object.assign(this, { player, submission: { orders, text: orders && this.formatMessage(player, orders, selections) } });
    if (sheet && turn.seal) {
      getPart("sending").style.visibility = "hidden";
      const seal = await this.sealOrders(player, orders).catch(() => null);
      if (requestId !== this.latestRequestId) return;
      this.submission = seal ?? this.submission;
      this.renderSealStatus(seal);
    }
    if (sheet) this.updateSendLinks(player, this.submission);
    this.renderSentStatus();
  }

  renderSealStatus(seal) {
    const { getPart } = this;
    getPart("receipt").textContent = seal?.receipt ?? "";
    getPart("unsealed").firstChild.textContent = isSecureContext
      ? "This browser cannot make a seal."
      : "A browser seals only on a page whose address starts with https, and this one’s does not.";
    getPart("unsealed").hidden = Boolean(seal);
    for (const name of ["sealed", "download", "request"]) if (getPart(name)) getPart(name).hidden = !seal;
    getPart("sending").style.visibility = "";
  }

  /** Record that the player has copied, downloaded or mailed the current submission. */
  recordSent() {
    if (this.turn.open) FormUtils.saveItem(this.getSentStorageKey(this.player), this.submission);
    this.renderSentStatus();
  }

  /** Render the status of this turn's submission or, if there is none yet, of the previous turn's seal. */
  renderSentStatus() {
    const { turn, player } = this;
    const loadSentSubmission = (turnNumber) => FormUtils.loadItem(this.getSentStorageKey(player, turnNumber), {});
    const turnNumber =
      loadSentSubmission(turn.number).orders || player.receipts[turn.number] ? turn.number : turn.number - 1;
    const [{ orders, receipt }, publishedReceipt, isOpenTurn] = [
      loadSentSubmission(turnNumber),
      player.receipts[turnNumber],
      turn.open && turnNumber === turn.number,
    ];
    const mismatchAdvice = isOpenTurn
      ? "It may not have caught up yet."
      : "If you did not send another, tell the club.";
    this.getPart("sent").textContent = [
      receipt && `What you last sent for turn ${turnNumber} has the receipt ${receipt}.`,
      publishedReceipt && publishedReceipt === receipt && "The journal has the same.",
      publishedReceipt &&
        publishedReceipt !== receipt &&
        `The journal has the receipt ${publishedReceipt} for turn ${turnNumber}.`,
      receipt && !publishedReceipt && `The journal has no seal of yours${isOpenTurn ? " yet" : " for it"}.`,
      receipt && publishedReceipt && publishedReceipt !== receipt && mismatchAdvice,
      isOpenTurn &&
        orders &&
        orders !== this.submission.orders &&
        "You have changed your orders since you sent them. Send them again if you mean it.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  updateSendLinks(player, { orders, text, receipt }) {
    const { turn, getPart } = this;
    this.fileText = receipt ? text : orders;
    const fileName = `${player.id}.${receipt ? "age" : "yaml"}`;
    getPart("text").value = text;
    getPart("said").textContent = "";
    const buildMailUrl = (body) => FormUtils.buildMailtoUrl(turn.umpire, this.formatSubject(player), body);
    const pasteLabels = [
      this.setLink(
        "mail",
        buildMailUrl(text),
        OrderSender.MAX_MAILTO_LENGTH,
        buildMailUrl("(Paste here, in place of this line.)"),
      ) && "Mail",
    ];
    if (getPart("request")) pasteLabels.push(this.updatePullRequestLinks(player, this.fileText, fileName) && "Pull request");
    const buttonNames = pasteLabels.filter(Boolean).join(" or ");
    getPart("too-long").hidden = !buttonNames;
    getPart("too-long").textContent =
      `${buttonNames} cannot fill this in for you. Choosing it copies the text: paste that in, over anything that is there.`;
    if (getPart("download"))
      Object.assign(getPart("download"), {
        download: fileName,
        href: `data:application/octet-stream,${encodeURIComponent(this.fileText)}`,
      });
  }

  /** Set the GitHub links, and return whether `text` must be pasted: a URL can prefill only a new file. */
  updatePullRequestLinks({ filed: existingPath }, text, fileName) {
    const { turn, getPart } = this;
    const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
    const [repositoryUrl, path] = [
      `https://github.com/${encodePath(turn.repository)}`,
      `${turn.folder}/orders/${fileName}`,
    ];
    const fileExists = existingPath && /\.age$/i.test(existingPath) === fileName.endsWith(".age");
    const basePath = encodePath(turn.published_path.slice(0, -1));
    const [newFileUrl, editUrl] = [
      `${repositoryUrl}/new/${basePath}?filename=${encodeURIComponent(path)}`,
      `${repositoryUrl}/edit/${basePath}/${encodePath(fileExists ? existingPath : path)}`,
    ];
    this.setLink("edit", "", -1, editUrl);
    getPart("again").hidden = fileExists || getPart("request").hidden;
    return this.setLink(
      "request",
      `${newFileUrl}&value=${encodeURIComponent(text)}`,
      fileExists ? -1 : OrderSender.MAX_GITHUB_URL_LENGTH,
      fileExists ? editUrl : newFileUrl,
    );
  }

  /**
   * Point the link `partName` at `prefilledUrl`. If that exceeds `maxLength`, use `fallbackUrl` and copy the text
   * on click. Return whether the text must be pasted.
   */
  setLink(partName, prefilledUrl, maxLength, fallbackUrl) {
    const { getPart } = this;
    const needsPaste = prefilledUrl.length > maxLength;
    getPart(partName).href = needsPaste ? fallbackUrl : prefilledUrl;
    getPart(partName).onclick = needsPaste
      ? () => {
          const text = partName === "mail" ? this.submission.text : this.fileText;
          FormUtils.copyToClipboard(getPart("text"), getPart("said"), "Copied. Now paste it in.", text);
        }
      : null;
    return needsPaste;
  }
}
