/* The order form: selects a faction, selects options from its menus by map or by list, and renders the selections. */
FormUtils.initForms(".order-form", (form) => {
  "use strict";
  const { createElement, createButton } = FormUtils;
  const { turn, players, longest: maxLengths } = JSON.parse(document.getElementById("menus").textContent);
  const getPart = (name) => form.querySelector(`[data-part="${name}"]`);
  form.hidden = false;
  const figure = form.querySelector("figure.map");
  const map = figure.fastiMap;
  figure.prepend(figure.querySelector(".map-done")); // Over the map, it would cover a destination.
  const DOUBLE_TAP_MS = 450;
  const isHosted = Boolean(getPart("sheet"));
  const storagePrefix = `fasti/${turn.campaign}/${turn.title}`;
  const sender = new OrderSender(turn, getPart, storagePrefix);
  const showPlace = (place) => {
    selectPlace(place);
    map.zoomToPlaces([place, ...(turn.is_hidden ? [] : listDestinations())]); // a route can end anywhere
  };
  const menuRenderer = new MenuRenderer({ selectOption, setText, showPlace }, turn.is_hidden);
  let player = null;
  let drafts = [];
  let selectedPlace = null; // the place whose options are offered
  let undoStack = []; // one {description, snapshot} for each removal since the last addition
  let lastRemovalClick = null; // the click event that last removed a selection

  const listChoices = () =>
    drafts.flatMap((draft) => draft.options.filter(({ text }) => !text).map((option) => ({ draft, option })));
  const containsPlace = (id, place) => id === place || map.getMembers(id).includes(place);
  /** Return the choices that move from `selectedPlace` to a destination on the map. */
  const listReachableChoices = () =>
    listChoices().filter(({ option }) => option.to && (option.at ?? null) === selectedPlace);
  const listDestinations = () => listReachableChoices().map(({ option }) => option.to);

  function selectPlayer(id) {
    player = players.find((candidate) => candidate.id === id);
    if (!player) return;
    for (const radio of getPart("factions").querySelectorAll("input")) radio.checked = radio.value === id;
    drafts = player.papers.map((sheet) => {
      const storageKey = `${storagePrefix}/${turn.number}/${id}/${sheet.key ?? "orders"}`;
      const store = FormUtils.createDraftStore(form, storageKey, sheet.start);
      return Object.assign(new Draft(sheet.menu, store, sheet.start), { sheet });
    });
    undoStack = [];
    const battles = Object.entries(player.battles);
    getPart("battles").replaceChildren(
      ...battles.map(([href, text]) =>
        createElement(
          "section",
          { className: "panel" },
          createElement("p", {}, `${text} waits to be fought.`),
          createElement(
            "div",
            { className: "choices" },
            createElement("a", { className: "button", href }, "Its sheet and result form"),
          ),
        ),
      ),
    );
    getPart("desk").hidden = getPart("bar").hidden = !drafts.length;
    getPart("linked").hidden = true;
    getPart("nothing").hidden = Boolean(drafts.length || battles.length) || player.private;
    if (!isHosted) {
      FormUtils.saveItem(storagePrefix, id);
      getPart("private").hidden = !player.private;
      getPart("in-private").href = FormUtils.buildMailtoUrl(turn.umpire, sender.formatSubject(player), "");
    }
    getPart("menus").replaceChildren(...menuRenderer.renderMenus(drafts));
    const places = listChoices()
      .map(({ option }) => option.at ?? option.to)
      .filter(Boolean);
    form.classList.toggle("mapless", !places.length);
    const origins = listChoices().flatMap(({ option }) => option.at || []);
    map.setPreferredPlaces(origins);
    map.showCard(null);
    selectPlace(null);
    if (places.length) map.zoomToPlaces(turn.is_hidden && origins.length ? origins : places);
    else map.focusView(JSON.parse(figure.dataset.focus));
    renderForm();
  }

  function selectPlace(place) {
    selectedPlace = place;
    map.selectPlace(place);
    map.highlightPlaces(listDestinations());
    const origins = listChoices().flatMap(({ option }) => option.at ?? []);
    const hasPiece = origins.some((id) => figure.querySelector(`.counter[data-place="${CSS.escape(id)}"]`));
    getPart("hint").textContent = listDestinations().length
      ? `Tap a lit place${turn.is_hidden ? ", however far" : ""}, or use the lists.`
      : origins.length
        ? `Tap ${hasPiece ? "your piece" : "one of your places"}, or use the lists.`
        : "";
  }

  /** Show `title` and `nodes` in the map's card, which is visible at any scroll position. */
  const showCard = (title, ...nodes) =>
    map.showCard(title, createElement("div", { className: "sheet-side" }, ...nodes));

  function handleMapTap(event) {
    const { place, side } = event.detail;
    const moveChoices = listReachableChoices().filter(
      ({ option }) => containsPlace(option.to, place) && place !== selectedPlace,
    );
    const placeChoices = listChoices().filter(({ option }) => option.at === place);
    if (!moveChoices.length && !placeChoices.length) return selectPlace(null);
    event.preventDefault();
    map.showPlaceDetails(null);
    if (moveChoices.length === 1) return selectOption(moveChoices[0], true);
    const showChoices = (title, choices, isCompact = false) => {
      const mapChoices = choices.map((choice) => ({ ...choice, isFromMap: true }));
      showCard(title, menuRenderer[isCompact ? "renderCompactChooser" : "renderChooser"](title, mapChoices));
    };
    if (moveChoices.length) return showChoices("Which?", moveChoices);
    selectPlace(place === selectedPlace && !side ? null : place);
    const stationaryChoices = placeChoices.filter(({ option }) => !option.to);
    if (!selectedPlace || !stationaryChoices.length) return;
    if (!listDestinations().length) return showChoices("Here", stationaryChoices);
    // A route can end anywhere, so the card must leave the whole map visible.
    showChoices("Tap a lit place, or:", stationaryChoices, turn.is_hidden);
  }

  /** Call `mutate`, save the drafts, and return its result. If it removes selections, push an entry on `undoStack`. */
  function applyChange(mutate) {
    const [snapshot, selections] = [
      drafts.map((draft) => draft.serializedSelections),
      drafts.flatMap((draft) => draft.selections),
    ];
    const result = mutate();
    const removedSelections = selections.filter(
      (selection) => !drafts.some((draft) => draft.selections.includes(selection)),
    );
    const description =
      removedSelections.length > 1
        ? `${removedSelections.length} choices`
        : removedSelections.map(Draft.formatSelection)[0];
    undoStack = removedSelections.length ? [...undoStack, { description, snapshot }] : [];
    drafts.forEach((draft) => draft.saveSelections());
    return result;
  }

  function undoChange() {
    undoStack.pop().snapshot.forEach((entries, index) => {
      drafts[index].serializedSelections = entries;
      drafts[index].saveSelections();
    });
    map.showCard(null);
    renderForm();
  }

  function selectOption(choice, isFromMap = choice.isFromMap) {
    const selection = applyChange(() => choice.draft.addOption(choice.option));
    selectPlace(null);
    renderForm();
    isFromMap ? showConfirmation(choice.draft, selection) : map.showCard(null);
  }

  function setText({ draft, option }, text) {
    applyChange(() => {
      draft.addOption(option).text = text;
    });
    if (!text.trim()) {
      draft.removeSelection(draft.findSelection(option));
      draft.saveSelections();
    }
    renderForm();
  }

  /** Show `selection`, made by a map tap, in the card, with controls to adjust its amount. */
  function showConfirmation(draft, selection) {
    const messageList = createElement("ul", { className: "plain" });
    const refreshCard = () => {
      renderForm();
      showConfirmation(draft, selection);
    };
    const refreshCardText = () => {
      renderForm();
      figure.querySelector(".map-card b").textContent = `${Draft.formatSelection(selection)}.`;
      messageList.replaceChildren(...renderMessages([draft]));
    };
    const notices = [
      undoStack.length && `In place of: ${undoStack.at(-1).description}.`,
      selection.option.warning,
    ].filter(Boolean);
    messageList.append(
      ...notices.map((text) => createElement("li", { className: "unwise" }, text)),
      ...renderMessages([draft]),
    );
    const controls = renderAmountControls(draft, selection, ["Minus one", "Plus one"], refreshCard, refreshCardText);
    showCard(
      `${Draft.formatSelection(selection)}.`,
      createElement("div", { className: "nudges" }, ...controls),
      messageList,
    );
  }

  /**
   * Return the − button, number input and + button for the amount of `selection`. `onStep` is called with the name of
   * the pressed button. `onInput` is called after each keystroke, and must not replace the input.
   */
  function renderAmountControls(draft, selection, [decrementLabel, incrementLabel], onStep, onInput) {
    const [minimum, maximum] = selection.option.amount ?? [0, 0];
    const getSteppedAmount = (delta) => Math.min(maximum, Math.max(minimum, Math.round(selection.amount + delta)));
    const createStepButton = (delta, symbol, name) =>
      createButton(
        symbol,
        () => {
          applyChange(() => draft.adjustAmount(selection, getSteppedAmount(delta) - selection.amount));
          onStep(name);
        },
        { name },
      );
    const [decrementButton, incrementButton] = [
      createStepButton(-1, "−", decrementLabel),
      createStepButton(1, "+", incrementLabel),
    ];
    const updateButtons = () => {
      for (const button of [decrementButton, incrementButton])
        button.ariaLabel = `${button.name}: ${Draft.formatSelection(selection)}`;
      decrementButton.disabled = selection.amount <= minimum;
      incrementButton.disabled = selection.amount >= maximum;
    };
    const input = createElement("input", {
      type: "number",
      min: minimum,
      max: maximum,
      value: selection.amount,
      ariaLabel: `How many: ${MenuRenderer.formatOption(selection.option)}`,
      onfocus: () => input.select(),
      onkeydown: (event) => {
        if (event.key === "Enter") event.preventDefault(); // It would submit an embedded form.
      },
      oninput: () => {
        applyChange(() => {
          selection.amount = input.value ? input.valueAsNumber : null;
        });
        updateButtons();
        onInput();
      },
    });
    if (minimum >= 0) input.inputMode = "numeric";
    updateButtons();
    const isFixed = minimum === maximum && (!selection.option.amount || selection.amount === minimum);
    return isFixed ? [] : [decrementButton, input, incrementButton];
  }

  function renderSelection(draft, selection, focusedSelection) {
    const description = Draft.formatSelection(selection);
    const removeSelection = (event) => {
      lastRemovalClick = event;
      applyChange(() => draft.removeSelection(selection));
      map.showCard(null);
      renderForm();
      getPart("heading").focus({ preventScroll: true });
    };
    const label = createElement("span", {}, `${description}.`);
    const handleStep = (buttonName) => {
      map.showCard(null);
      renderForm(selection, buttonName);
    };
    const handleInput = () => {
      map.showCard(null);
      label.textContent = `${Draft.formatSelection(selection)}.`;
      renderStatus();
    };
    return createElement(
      "li",
      { className: selection === focusedSelection ? "newest" : "" },
      label,
      createElement(
        "span",
        { className: "nudges" },
        ...renderAmountControls(draft, selection, ["Fewer", "More"], handleStep, handleInput),
        createButton("×", removeSelection, { ariaLabel: `Take out: ${description}`, className: "out" }),
      ),
      selection.option.warning && createElement("small", { className: "unwise" }, selection.option.warning),
    );
  }

  /** Return list items for the rule violations, warnings and unused quantities of `activeDrafts`. */
  function renderMessages(activeDrafts) {
    const constraints = activeDrafts.flatMap((draft) => draft.listViolatedConstraints());
    const warnings = [
      ...constraints.filter((constraint) => constraint.advice),
      ...activeDrafts.flatMap((draft) => draft.listWarnings()),
    ];
    const renderItems = (className, texts) =>
      [...new Set(texts)].map((text) => createElement("li", { className }, text));
    return [
      ...renderItems("illegal", [
        ...activeDrafts.flatMap((draft) => draft.listInvalidValues(maxLengths)),
        ...constraints.filter((constraint) => !constraint.advice).map(({ message }) => message),
      ]),
      ...renderItems("unwise", [
        ...drafts.flatMap((draft) => draft.unavailableLabels.map((label) => `No longer possible, so left out: ${label}.`)),
        ...warnings.map(({ message }) => message),
        ...activeDrafts.flatMap((draft) => draft.describeUnused()),
      ]),
    ];
  }

  /** Render the drafts. The button of `focusedSelection` named `focusedButtonName`, if given, keeps the focus. */
  function renderForm(focusedSelection, focusedButtonName) {
    menuRenderer.syncTextAreas();
    getPart("picks").replaceChildren(
      ...drafts.flatMap((draft) =>
        draft.selections
          .filter(({ option }) => !option.text || option.amount)
          .map((selection) => renderSelection(draft, selection, focusedSelection)),
      ),
    );
    if (focusedButtonName)
      (
        form.querySelector(`.newest [name=${focusedButtonName}]:enabled`) ??
        form.querySelector(".newest button:enabled")
      ).focus();
    renderStatus();
  }

  /** Render everything that depends on the drafts, except their controls. */
  function renderStatus() {
    const selections = drafts.flatMap((draft) => draft.selections);
    const activeDrafts = drafts.filter((draft) => draft.selections.length || !draft.sheet.key);
    getPart("empty").hidden = selections.some(({ option }) => option.path[0] !== "proclamation");
    getPart("early").hidden =
      turn.is_hidden || !(turn.open && selections.some(({ option }) => option.path[0] === "decisions"));
    getPart("faults").replaceChildren(...renderMessages(activeDrafts));
    getPart("undo").hidden = !undoStack.length;
    getPart("undo").firstChild.textContent = undoStack.length ? `Taken out: ${undoStack.at(-1).description}.` : "";
    map.drawArrows(
      selections
        .filter(({ option }) => option.at && option.to)
        .map(({ option }) => ({ from: option.at, to: option.to, kind: option.arrow, colour: player.colour })),
    );
    const answers = Object.fromEntries(activeDrafts.map((draft) => [draft.sheet.key, draft.buildAnswer()]));
    const isReady = activeDrafts.length && !getPart("faults").querySelector(".illegal");
    const sheet = isReady ? (turn.open ? activeDrafts[0].buildAnswer() : { decisions: answers }) : null;
    sender.prepareSubmission(player, sheet, selections);
    const error = selections.length > 0 && getPart("faults").querySelector(".illegal")?.textContent;
    const labels = selections
      .toSorted((first, second) => first.text.length - second.text.length)
      .map(Draft.formatSelection)
      .join(" · ");
    getPart("overview").className = error ? "illegal" : "";
    getPart("overview").replaceChildren(
      error || createElement("b", {}, selections.length ? `${selections.length} chosen: ` : "Nothing chosen yet"),
      error ? "" : labels,
    );
  }

  /** Replace the drafts by `FormUtils.linkedDraft`, if there is one. Undo restores the selections that it removes. */
  function applyLinkedDraft() {
    const { linkedDraft } = FormUtils;
    if (!linkedDraft || isHosted) return;
    FormUtils.linkedDraft = undefined;
    if (linkedDraft.player) selectPlayer(linkedDraft.player);
    const isCurrent =
      linkedDraft.turn === turn.number && drafts.some(({ sheet }) => linkedDraft.selections[sheet.key ?? "orders"]);
    getPart("linked").hidden = false;
    getPart("linked").textContent = isCurrent
      ? "This is what was understood from your message. Check it, add what is missing, and send it."
      : "Your link was cut short, or is not for this part of the turn, so the form has not been filled in from it.";
    if (!isCurrent) return;
    applyChange(() => {
      for (const draft of drafts) {
        const entries = linkedDraft.selections[draft.sheet.key ?? "orders"];
        if (entries) draft.serializedSelections = entries;
      }
    });
    renderForm();
    getPart("linked").scrollIntoView();
  }

  /** Cancel the second click of a double tap on ×, which would hit the element that has moved into its position. */
  function ignoreSecondTap(event) {
    const isNearby =
      lastRemovalClick &&
      Math.hypot(event.clientX - lastRemovalClick.clientX, event.clientY - lastRemovalClick.clientY) < 24;
    if (!isNearby || !event.detail || event.timeStamp - lastRemovalClick.timeStamp > DOUBLE_TAP_MS) {
      lastRemovalClick = null;
      return;
    }
    event.stopPropagation();
    event.preventDefault();
  }

  /** Reload the drafts from storage, where another tab may have changed them. */
  function reloadDrafts() {
    if (!player) return;
    const previousJson = JSON.stringify(drafts.map((draft) => draft.serializedSelections));
    drafts.forEach((draft) => draft.loadSelections());
    if (previousJson !== JSON.stringify(drafts.map((draft) => draft.serializedSelections))) undoStack = [];
    map.showCard(null);
    renderForm();
  }

  figure.addEventListener("map:tap", handleMapTap);
  form.addEventListener("click", ignoreSecondTap, true);
  getPart("factions").addEventListener("change", ({ target }) => {
    selectPlayer(target.value);
    history.replaceState(null, "", `?${new URLSearchParams({ player: target.value })}`);
  });
  getPart("overview").onclick = () => getPart("heading").scrollIntoView();
  getPart("send").onclick = () => {
    const firstControl = getPart("sending").querySelector(".button");
    firstControl.scrollIntoView({ block: "center" });
    firstControl.focus({ preventScroll: true });
    if (isHosted) firstControl.click();
  };
  addEventListener("hashchange", () => {
    FormUtils.loadFragment();
    applyLinkedDraft();
  });
  getPart("undo").lastChild.onclick = undoChange;
  getPart("clear").onclick = () => {
    applyChange(() =>
      drafts.forEach((draft) => {
        draft.selections = [];
      }),
    );
    map.showCard(null);
    selectPlace(null);
    renderForm();
    getPart("undo").lastChild.focus();
  };
  addEventListener("storage", ({ key }) => drafts.some(({ store }) => store.storageKey === key) && reloadDrafts());
  addEventListener("pageshow", ({ persisted }) => persisted && reloadDrafts());
  selectPlayer(
    players.length === 1
      ? players[0].id
      : (new URLSearchParams(location.search).get("player") ?? FormUtils.loadItem(storagePrefix, null)),
  );
  applyLinkedDraft();
});
