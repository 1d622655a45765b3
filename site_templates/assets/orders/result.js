/* The result form of a pending battle. Legality and losses are looked up in tables that the site builder precomputes. */
FormUtils.initForms(".result-form[hidden]", (form) => {
  "use strict";
  const { createElement } = FormUtils;
  const battle = JSON.parse(form.querySelector("script").textContent);
  const getPart = (name) => form.querySelector(`[data-part="${name}"]`);
  const isHosted = Boolean(getPart("report"));
  const MAX_SELECT_OPTIONS = 40; // a field with more values than this is a number input, not a drop-down list
  const NO_PREVIEW_MESSAGE = "These numbers are too large to preview. They are checked when the result is entered.";
  const store = FormUtils.createDraftStore(form, battle.memory, battle.start);
  const state = { verdict: null, said: {}, ...store.load(battle.start) };
  const getVerdict = () => battle.verdicts[state.verdict];
  const formatKey = (key) => key.replace(/[_-]/g, " ");

  const getEnteredValue = ({ side, key }) => state.said[`${side}/${key}`];
  const isTyped = ({ values }) => values.length > MAX_SELECT_OPTIONS;

  /** Return the value of `field`. A typed number is returned as typed, even if the lookup tables do not cover it. */
  function getFieldValue(field) {
    const enteredValue = getEnteredValue(field) ?? field.values[0];
    return isTyped(field) || field.values.includes(enteredValue) ? enteredValue : field.values[0];
  }

  const formatFieldName = ({ side, key }) => `${battle.sides[side]}: ${battle.labels[key]}`;

  /** Keep checkboxes such as `camp_lost_first` and `camp_lost` consistent: the longer key implies the shorter one. */
  function updateRelatedCheckboxes({ side, key }, isChecked) {
    const isRelated = (other) => (isChecked ? key.startsWith(`${other.key}_`) : other.key.startsWith(`${key}_`));
    for (const other of getVerdict().fields) {
      if (other.side !== side || typeof other.values[0] !== "boolean" || !isRelated(other)) continue;
      state.said[`${side}/${other.key}`] = isChecked;
      form.querySelector(`[aria-label="${CSS.escape(formatFieldName(other))}"]`).checked = isChecked;
    }
  }

  function renderControl(field) {
    const { side, key, values } = field;
    const [ariaLabel, currentValue] = [formatFieldName(field), getFieldValue(field)];
    const setValue = (value) => {
      state.said[`${side}/${key}`] = value;
      renderOutcome();
    };
    if (typeof values[0] === "boolean") {
      return createElement(
        "label",
        {},
        createElement("input", {
          type: "checkbox",
          ariaLabel,
          checked: currentValue,
          onclick: ({ target }) => updateRelatedCheckboxes(field, target.checked),
          onchange: ({ target }) => setValue(target.checked),
        }),
      );
    }
    if (isTyped(field)) {
      const handleInput = ({ target }) =>
        setValue(target.validity.badInput ? "?" : target.value ? target.valueAsNumber : null);
      return createElement("input", {
        type: "number",
        inputMode: "numeric",
        min: 0,
        ariaLabel,
        value: currentValue,
        oninput: handleInput,
      });
    }
    const enteredValue = getEnteredValue(field) || undefined;
    return createElement(
      "select",
      { ariaLabel, onchange: ({ target }) => setValue(values[target.selectedIndex]) },
      ...values.map((value) => createElement("option", { selected: value === currentValue }, String(value ?? "–"))),
      enteredValue &&
        !values.includes(enteredValue) &&
        createElement("option", { selected: true, disabled: true }, String(enteredValue)),
    );
  }

  function renderFields() {
    const { fields } = getVerdict();
    const sides = Object.keys(battle.sides);
    const renderCell = (side, key) =>
      createElement("td", {}, ...fields.filter((field) => field.side === side && field.key === key).map(renderControl));
    const rows = [...new Set(fields.map(({ key }) => key))].map((key) =>
      createElement(
        "tr",
        {},
        createElement("th", { scope: "row" }, battle.labels[key]),
        ...sides.map((side) => renderCell(side, key)),
      ),
    );
    const headerRow = createElement(
      "tr",
      {},
      createElement("td", {}),
      ...sides.map((side) => createElement("th", { scope: "col" }, battle.sides[side])),
    );
    getPart("fields").replaceChildren(
      ...(rows.length ? [createElement("thead", {}, headerRow), createElement("tbody", {}, ...rows)] : []),
    );
    getPart("verdicts").querySelectorAll("input")[state.verdict].checked = true;
    renderOutcome();
  }

  /** Return {isLegal, isDraw, sentences} from one lookup table, or undefined if it does not cover the field values. */
  function lookUpOutcome({ root: rootIndex, fields: fieldIndexes, least: minDifference }) {
    const decodeRuns = (runs = []) =>
      runs.flatMap((value, index) => (value < 0 ? Array(-value).fill(runs[index - 1]) : [value]));
    const fields = fieldIndexes.map((index) => getVerdict().fields[index]);
    const keyPath =
      minDifference === null
        ? fields.map((field) => field.values.indexOf(getFieldValue(field)))
        : [Math.max(0, getFieldValue(fields[0]) - getFieldValue(fields[1]) - minDifference)];
    const leaf =
      battle.pool[keyPath.reduce((nodeIndex, childIndex) => decodeRuns(battle.pool[nodeIndex])[childIndex], rootIndex)];
    if (!leaf) return undefined;
    const [isLegal, isDraw, ...sentences] = leaf;
    const formatSentence = ([templateIndex, ...numbers]) =>
      battle.pool[templateIndex].replace(/\n/g, () => numbers.shift());
    return { isLegal, isDraw, sentences: sentences.map((index) => formatSentence(battle.pool[index])) };
  }

  /** Return the [key, value] pairs of `side`, omitting blank fields and unchecked checkboxes. */
  const listSideEntries = (side) =>
    getVerdict()
      .fields.filter((field) => field.side === side)
      .map((field) => [field.key, getFieldValue(field)])
      .filter(([, value]) => value !== null && value !== false);

  function buildReport() {
    const { lineup, result } = getVerdict();
    const buildEntry = (side) => ({ side, ...Object.fromEntries(listSideEntries(side)) });
    const [winner, loser, ...others] = lineup.map(([side, partners]) => ({
      ...buildEntry(side),
      ...(partners.length && { partners: partners.map(buildEntry) }),
    }));
    return { ...battle.heading, ...(result && { result }), winner, loser, ...(others.length && { others }) };
  }

  /** Return the result as one line of text, in the format that the mail parser accepts. */
  function formatResultLine() {
    const { lineup, result, tables } = getVerdict();
    const isDraw = getVerdict().drawn || tables.map(lookUpOutcome).some((outcome) => outcome?.isDraw);
    const hasNamesakes = new Set(Object.values(battle.sides)).size < Object.keys(battle.sides).length;
    const getSideName = (side) => (hasNamesakes ? (state.players?.[side] ?? side) : battle.sides[side]);
    const [winnerName, ...loserNames] = lineup.map(
      ([side, partners]) => getSideName(side) + (partners.length ? ` (with ${partners.map(getSideName).join(" and ")})` : ""),
    );
    const formatEntries = (side) =>
      listSideEntries(side)
        .map(([key, value]) => (value === true ? formatKey(key) : `${formatKey(key)} ${value}`))
        .join(", ");
    return [
      `Result at ${battle.place}${battle.heading.rematch ? " (rematch)" : ""}: ${winnerName} ${isDraw ? "drew with" : "beat"} ${loserNames.join(" and ")}.`,
      ...lineup.flat(2).filter(formatEntries).map((side) => `${getSideName(side)}: ${formatEntries(side)}.`),
      ...(result ? [`Also: result ${result}.`] : []),
    ].join(" ");
  }

  /** Return an error message for each field whose entered value is not a count, or is not offered for this verdict. */
  function listFieldErrors() {
    return getVerdict().fields.flatMap((field) => {
      const [value, enteredValue] = [getFieldValue(field), getEnteredValue(field)];
      if (isTyped(field) && value !== null && !(Number.isSafeInteger(value) && value >= 0))
        return `${formatFieldName(field)} must be a whole number, 0 or more.`;
      return enteredValue && enteredValue !== true && enteredValue !== value
        ? `${formatFieldName(field)} cannot be ${enteredValue} with this result. Choose it again.`
        : [];
    });
  }

  /** Return an error message if this is an open round's form, and its players or place are not yet chosen. */
  function listGameErrors() {
    if (!battle.players) return [];
    if (new Set(Object.values(state.players).filter(Boolean)).size < 2) return ["Choose two different players."];
    return battle.place ? [] : ["Choose where the game was played."];
  }

  /** Copy the players, place and rematch flag that are chosen in an open round's form to `battle`, and relabel it. */
  function applyChosenGame() {
    const selects = [...getPart("game").querySelectorAll("[data-side]")];
    state.players = Object.fromEntries(selects.map((select) => [select.dataset.side, select.value]));
    for (const select of selects) battle.sides[select.dataset.side] = battle.players[select.value] ?? select.dataset.name;
    battle.place = battle.places[getPart("place")?.value ?? Object.keys(battle.places)[0]];
    battle.heading.rematch = getPart("rematch").checked;
    getPart("verdicts")
      .querySelectorAll("label")
      .forEach((label, index) => {
        const { winner, label: text } = battle.verdicts[index];
        label.lastChild.textContent = text.replace(/^Player \d/, () => battle.sides[winner]);
      });
    if (getVerdict()) renderFields();
  }

  function renderOutcome() {
    const outcomes = getVerdict().tables.map(lookUpOutcome);
    const fieldErrors = [...listGameErrors(), ...listFieldErrors()];
    const errors = fieldErrors.length ? fieldErrors : outcomes.find((outcome) => outcome && !outcome.isLegal)?.sentences;
    const sentences = errors ?? [
      ...outcomes.flatMap((outcome) => outcome?.sentences ?? []),
      ...(outcomes.includes(undefined) ? [NO_PREVIEW_MESSAGE] : []),
    ];
    const className = !errors ? "" : Object.keys(state.said).length ? "illegal" : "unwise"; // an untouched form shows a warning, not an error
    getPart("outcome").replaceChildren(...sentences.map((text) => createElement("li", { className }, text)));
    getPart("sending").hidden = Boolean(errors);
    store.save(state);
    if (isHosted) {
      getPart("report").value = errors ? "" : JSON.stringify(buildReport());
      return;
    }
    const content = formatResultLine();
    const { campaign_id: campaignId, turn_number: turnNumber } = battle;
    const text = FormBlock.formatBlock({ kind: "result", campaignId, turnNumber, summaryLines: [content], content });
    getPart("text").value = text;
    getPart("mail").href = FormUtils.buildMailtoUrl(battle.umpire, battle.subject, `${text}\n`);
    getPart("said").textContent = "";
  }

  getPart("verdicts").addEventListener("change", ({ target }) => {
    state.verdict = +target.value;
    renderFields();
  });
  getPart("game")?.addEventListener("change", applyChosenGame);
  if (battle.players) applyChosenGame();
  getPart("copy")?.addEventListener("click", () => FormUtils.copyToClipboard(getPart("text"), getPart("said")));
  for (const element of [form, ...document.querySelectorAll(".to-report")]) element.hidden = false;
  if (getVerdict()) renderFields();
});
