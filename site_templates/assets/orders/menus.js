/* Renders a draft's menu as buttons, drop-down lists and text areas. */
"use strict";

class MenuRenderer {
  static MAX_BUTTONS = 6; // more options than this are rendered as a drop-down list

  /**
   * `handlers` has selectOption({draft, option}), setText({draft, option}, text) and showPlace(place). If
   * `foldsTextAreas`, a section with several text areas shows only those that are filled in or asked for.
   */
  constructor(handlers, foldsTextAreas = false) {
    Object.assign(this, { handlers, foldsTextAreas, textAreas: [] });
  }

  static formatOption({ label }) {
    return label
      .replace(/(with )?\{n\} (from|of) /, (_, __, preposition) => (preposition === "of" ? "" : "from "))
      .replace(Draft.AMOUNT_PLACEHOLDER, "…");
  }

  renderMenus(drafts) {
    this.textAreas = [];
    return drafts.flatMap((draft) => {
      const {
        key,
        text,
        menu: { sections },
      } = draft.sheet;
      const headings = text && text !== sections[0]?.title ? [FormUtils.createElement("h3", {}, text)] : [];
      const isOpen = (key && draft.options.length < 200) || sections.length <= 2;
      return [...headings, ...sections.map((section) => this.renderSection(draft, section, Boolean(isOpen)))];
    });
  }

  renderSection(draft, { title, note, options }, isOpen) {
    const { createElement } = FormUtils;
    const choices = options.map((option) => ({ draft, option }));
    const [textChoices, fixedChoices] = [true, false].map((hasText) =>
      choices.filter(({ option }) => Boolean(option.text) === hasText),
    );
    const place = options.every((option) => option.at && option.at === options[0].at) ? options[0]?.at : null;
    const textFields = textChoices.map((choice) => this.renderTextArea(choice, options.length === 1 && title));
    const details = createElement(
      "details",
      { open: isOpen || !fixedChoices.length },
      createElement("summary", {}, title),
      note && createElement("p", { className: "quiet" }, note),
      fixedChoices.length > 0 && this.renderChooser(title, fixedChoices),
      ...textFields,
      this.foldsTextAreas && textFields.length > 1 && this.renderTextChooser(title, textChoices, textFields),
    );
    details.querySelector("summary").onclick = () => {
      if (place && !details.open) this.handlers.showPlace(place);
    };
    return details;
  }

  /** Hide `textFields`, which belong to `choices`, and return a chooser that reveals one and gives it the focus. */
  renderTextChooser(title, choices, textFields) {
    for (const textField of textFields) textField.hidden = true;
    const labelChoices = choices.map(({ option }, index) => ({
      option: { label: option.label.replace(/:? ?\{text\}/, "") },
      textField: textFields[index],
    }));
    return this.renderChooser(title, labelChoices, ({ textField }) => {
      textField.hidden = false;
      textField.querySelector("textarea").focus();
    });
  }

  renderChooser(title, choices, onChoose = this.handlers.selectOption) {
    const { createElement, createButton } = FormUtils;
    const hasDetails = choices.some(({ option }) => option.detail);
    if (choices.length <= MenuRenderer.MAX_BUTTONS || hasDetails) {
      const renderLabel = ({ option }) =>
        createElement(
          "span",
          {},
          MenuRenderer.formatOption(option),
          option.detail && createElement("small", {}, option.detail),
        );
      return createElement(
        "div",
        { className: `choices${hasDetails ? " detailed" : ""}` },
        ...choices.map((choice) => createButton(renderLabel(choice), () => onChoose(choice))),
      );
    }
    return this.renderCompactChooser(title, choices, onChoose);
  }

  renderCompactChooser(title, choices, onChoose = this.handlers.selectOption) {
    return FormUtils.createElement("div", { className: "choices many" }, this.renderDropDown(title, choices, onChoose));
  }

  /** Return a list that adds the chosen option at once. Arrow keys browse it, and Enter or leaving it then adds. */
  renderDropDown(title, choices, onChoose) {
    const { createElement } = FormUtils;
    let isBrowsing = false;
    const commitChoice = () => {
      const choice = choices[select.selectedIndex - 1];
      select.selectedIndex = 0;
      if (choice) onChoose(choice);
    };
    const select = createElement(
      "select",
      {
        ariaLabel: title,
        onpointerdown: () => {
          isBrowsing = false;
        },
        onkeydown: (event) => {
          isBrowsing = event.key !== "Enter";
          if (isBrowsing || !select.selectedIndex) return;
          event.preventDefault();
          commitChoice();
        },
        onkeyup: ({ key }) => {
          if (key === "Enter") commitChoice();
        },
        onchange: () => {
          if (!isBrowsing) commitChoice();
        },
        onblur: commitChoice,
      },
      createElement("option", {}, "Choose one to add…"),
      ...choices.map(({ option }) => createElement("option", {}, MenuRenderer.formatOption(option))),
    );
    return select;
  }

  /** Return a text area for `choice`. If it is alone in its section, `title` is its accessible name. */
  renderTextArea(choice, title) {
    const textArea = FormUtils.createElement("textarea", {
      className: "words",
      rows: 3,
      oninput: () => this.handlers.setText(choice, textArea.value),
    });
    this.textAreas.push([textArea, choice]);
    return title
      ? Object.assign(textArea, { ariaLabel: title })
      : FormUtils.createElement(
          "label",
          {},
          MenuRenderer.formatOption(choice.option).replace(Draft.TEXT_PLACEHOLDER, "…"),
          textArea,
        );
  }

  /** Update each text area to the text in its draft. */
  syncTextAreas() {
    for (const [textArea, { draft, option }] of this.textAreas) {
      const text = draft.findSelection(option)?.text ?? "";
      if (textArea.value.trim() !== text.trim()) textArea.value = text;
      if (text) textArea.closest("label")?.removeAttribute("hidden");
    }
  }
}
