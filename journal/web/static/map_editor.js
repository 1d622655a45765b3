/* The map editor. Its tools edit a draft (the API's `MapDraft`), which the server validates. */
(() => {
  "use strict";
  const { createSvgElement, getTerrainClass } = MapBackgrounds;
  const CLICK_TOLERANCE_PX = 16; // maximum distance from a click to the place that it hits
  const DEBOUNCE_MS = 350;
  const queryOne = (selector) => document.querySelector(selector);
  const queryAll = (selector) => [...document.querySelectorAll(selector)];
  const createElement = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const getCheckedValue = (name) => queryOne(`[name=${name}]:checked`)?.value;
  const config = JSON.parse(queryOne("#setting").textContent);
  const { address: baseUrl, storageKey } = queryOne("#editor").dataset;
  const form = queryOne("#editor form");
  const connectionKinds = config.joins.map(([kind]) => kind);
  const undoStack = []; // previous drafts, as JSON
  const savedDraftJson = JSON.stringify(config.draft);
  let draft,
    hasUnsavedChanges = false,
    selectedPlace,
    pendingOutline,
    invalidKeys = new Set(),
    debounceTimer,
    pendingDraftJson;

  const canvas = new MapCanvas(queryOne("#canvas"), {
    onClick: handleClick,
    onDragStart: startDrag,
    onDragEnd: handleChange,
    onRender: drawMarkers,
  });
  const isGrid = () => draft.rows.length > 0;
  const toScreenPixel = (point) => canvas.toScreenPixel(canvas.background.toCanvas(point, canvas.centre));
  const toMapPoint = (pixel) => canvas.background.fromCanvas(canvas.toCanvasPoint(pixel));
  const findNearest = (items, pixel, getPixel) =>
    items
      .map((item) => [Math.hypot(...getPixel(item).map((value, axis) => value - pixel[axis])), item])
      .filter(([distance]) => distance < CLICK_TOLERANCE_PX)
      .sort(([firstDistance], [secondDistance]) => firstDistance - secondDistance)[0]?.[1];

  function addPlace(overrides) {
    const place = {
      name: "",
      table: config.tables[0].key,
      at: null,
      outline: [],
      cells: [],
      group: "",
      details: {},
      ...overrides,
    };
    draft.places.push(place);
    return place;
  }

  function removePlace(place) {
    draft.places = draft.places.filter((candidate) => candidate !== place);
    draft.joins = draft.joins.filter((connection) => !connection.slice(0, 2).includes(place.key));
    for (const player in draft.starts) draft.starts[player] = draft.starts[player].filter((key) => key !== place.key);
  }

  /** Return the place at `pixel`, if any. On a grid, a cell is added to the draft's places on first access. */
  function findPlaceAt(pixel) {
    if (!isGrid()) return findNearest(draft.places, pixel, (place) => toScreenPixel(place.at));
    const cell = canvas.background.findCellAt(canvas.toCanvasPoint(pixel));
    return (
      cell &&
      (draft.places.find((place) => place.cells.includes(cell.name)) ??
        addPlace({ key: cell.name, cells: [cell.name] }))
    );
  }

  function paintCell(pixel) {
    const cell = canvas.background.findCellAt(canvas.toCanvasPoint(pixel));
    if (!cell || cell.letter === getCheckedValue("terrain")) return;
    draft.rows[cell.row][cell.column] = getCheckedValue("terrain");
    canvas.renderBackground();
  }

  const toolHandlers = {
    paint: (place, pixel) => paintCell(pixel),
    name: (place) => selectPlace(place, true),
    place: function selectOrAddPlace(place, pixel) {
      const number = 1 + Math.max(0, ...draft.places.map(({ key }) => +key.match(/^\+(\d+)$/)?.[1] || 0));
      selectPlace(
        place ?? addPlace({ key: `+${number}`, name: `${config.tables[0].noun} ${number}`, at: toMapPoint(pixel) }),
        true,
      );
    },
    join: function toggleConnection(place) {
      if (!place || !selectedPlace || place === selectedPlace)
        return selectPlace(place === selectedPlace ? null : place);
      const connectsPair = ([firstKey, secondKey]) =>
        [firstKey, secondKey].includes(place.key) && [firstKey, secondKey].includes(selectedPlace.key);
      const wasConnected = draft.joins.some(
        (connection) => connectsPair(connection) && connection[2] === getCheckedValue("join"),
      );
      draft.joins = draft.joins.filter((connection) => !connectsPair(connection));
      if (!wasConnected) draft.joins.push([selectedPlace.key, place.key, getCheckedValue("join")]);
      selectPlace(null);
    },
    outline: function addOutlineCorner(place, pixel) {
      if (!pendingOutline) {
        pendingOutline = place && [];
        return selectPlace(place);
      }
      if (place === selectedPlace) return finishOutline(true);
      const corner = findNearest(
        [...draft.places.flatMap((candidate) => candidate.outline), ...pendingOutline.slice(0, 1)],
        pixel,
        toScreenPixel,
      );
      corner && corner === pendingOutline[0] ? finishOutline(true) : pendingOutline.push(corner ?? toMapPoint(pixel));
    },
    start: function toggleStartingPlace(place) {
      if (!place) return;
      const [player, starts] = [getCheckedValue("player"), draft.starts];
      const wasAssigned = starts[player]?.includes(place.key);
      for (const playerId in starts) starts[playerId] = starts[playerId].filter((key) => key !== place.key);
      if (!wasAssigned) (starts[player] ??= []).push(place.key);
    },
  };

  /** Apply `pendingOutline` if it has 3 or more corners. If it is empty and `isExplicit`, delete the existing outline. */
  function finishOutline(isExplicit) {
    if (pendingOutline && (pendingOutline.length > 2 || (isExplicit && !pendingOutline.length)))
      selectedPlace.outline = pendingOutline;
    pendingOutline = null;
  }

  function handleClick(pixel) {
    toolHandlers[getCheckedValue("tool")](getCheckedValue("tool") === "paint" ? null : findPlaceAt(pixel), pixel);
    handleChange();
  }

  function startDrag(pixel) {
    if (getCheckedValue("tool") === "paint")
      return (
        canvas.background.findCellAt(canvas.toCanvasPoint(pixel)) &&
        ((currentPixel) => [pixel, currentPixel].forEach(paintCell))
      );
    const place = getCheckedValue("tool") === "place" && findPlaceAt(pixel);
    return (
      place &&
      ((currentPixel) => {
        place.at = toMapPoint(currentPixel);
        drawMarkers();
      })
    );
  }

  function drawMarkers() {
    const cellCentres = new Map(isGrid() ? canvas.background.cells.map((cell) => [cell.name, cell.centre]) : []);
    const pixelsByKey = new Map(
      draft.places.map((place) => [place.key, toScreenPixel(place.at ?? cellCentres.get(place.cells[0]))]),
    );
    const ownersByKey = new Map(
      Object.entries(draft.starts).flatMap(([player, keys]) => keys.map((key, index) => [key, [player, index]])),
    );
    const createOutline = (corners, className) =>
      createSvgElement(className ? "polyline" : "polygon", {
        points: corners.map(toScreenPixel).join(" "),
        class: `traced ${className}`,
      });
    const markers = draft.places.flatMap((place) => {
      const [[x, y], [player, rank]] = [pixelsByKey.get(place.key), ownersByKey.get(place.key) ?? []];
      const isConnected = draft.joins.some((connection) => connection.includes(place.key));
      if (isGrid() && !(place.name || player || isConnected || place === selectedPlace)) return [];
      return createSvgElement(
        "g",
        { transform: `translate(${x} ${y})`, class: "spot", "data-key": place.key },
        ...(place === selectedPlace || invalidKeys.has(place.key)
          ? [createSvgElement("circle", { r: 15, class: place === selectedPlace ? "picked" : "faulty" })]
          : []),
        ...(rank === 0 ? [createSvgElement("circle", { r: 11.5 })] : []),
        createSvgElement("circle", { r: 8, ...(player && { style: `fill: ${config.players[player].colour}` }) }),
        createSvgElement("text", { y: isGrid() ? -13 : 29 }, place.name),
      );
    });
    queryOne("#marks").replaceChildren(
      ...draft.places.filter((place) => place.outline.length).map((place) => createOutline(place.outline, "")),
      ...(pendingOutline
        ? [
            createOutline(pendingOutline, "open"),
            ...pendingOutline
              .map(toScreenPixel)
              .map(([cx, cy]) => createSvgElement("circle", { cx, cy, r: 4, class: "corner" })),
          ]
        : []),
      ...draft.joins
        .filter(([firstKey, secondKey]) => pixelsByKey.has(firstKey) && pixelsByKey.has(secondKey))
        .map(([firstKey, secondKey, kind]) =>
          createSvgElement("path", {
            d: `M${pixelsByKey.get(firstKey)}L${pixelsByKey.get(secondKey)}`,
            class: `join j${connectionKinds.indexOf(kind)}`,
          }),
        ),
      ...markers,
    );
  }

  function selectPlace(place, shouldFocusName = false) {
    selectedPlace = place;
    queryOne("#place").hidden = !place || !["place", "name"].includes(getCheckedValue("tool"));
    if (!place) return;
    const createField = (
      label,
      value,
      setValue,
      placeholder = "",
      input = createElement("input", { type: "text", value, placeholder, maxLength: 200 }),
    ) => {
      input.addEventListener("input", () => {
        setValue(input.value.trim());
        handleChange(input);
      });
      return createElement("label", { className: "field" }, createElement("span", {}, label), input);
    };
    const { tables, groups } = config;
    const findTable = (candidates, key) => candidates.find((table) => table.key === key) ?? candidates[0];
    const groupTable = findTable(groups, place.group_table);
    const listGroupMembers = () =>
      draft.places.filter(
        (candidate) =>
          candidate === place ||
          (candidate.group &&
            candidate.group === place.group &&
            findTable(groups, candidate.group_table) === groupTable),
      );
    const addSuggestions = (label, id, choices) => {
      label.lastChild.setAttribute("list", id);
      label.append(createElement("datalist", { id }, ...[...new Set(choices)].map((choice) => new Option(choice))));
      return label;
    };
    const createDetailField = ([key, label, hint, choices], listTargets = () => [place]) =>
      addSuggestions(
        createField(
          label,
          place.details[key] ?? "",
          (text) =>
            listTargets().forEach((member) => {
              member.details[key] = text;
            }),
          hint,
        ),
        `for-${key}`,
        choices,
      );
    const createSelectField = (label, candidates, currentKey, setValue) =>
      candidates.length < 2
        ? []
        : [
            createField(
              label,
              "",
              (key) => {
                setValue(key);
                selectPlace(place);
              },
              "",
              createElement(
                "select",
                {},
                ...candidates.map(({ key, noun }) => new Option(noun, key, false, key === currentKey)),
              ),
            ),
          ];
    const setGroupTable = (key) => Object.assign(place, { group: place.group || place.name, group_table: key });
    const setGroup = (name) => {
      place.group = name;
      const groupMember = listGroupMembers().find((candidate) => candidate !== place);
      for (const [key] of groupMember ? groupTable.details : [])
        place.details[`group.${key}`] = groupMember.details[`group.${key}`];
    };
    const [label, hint] = groups.length > 1 ? ["Called", "its own name"] : [groupTable?.noun, "none"];
    const groupedPlaces = draft.places.filter(
      (candidate) => candidate.group && findTable(groups, candidate.group_table) === groupTable,
    );
    const groupField =
      groupTable &&
      addSuggestions(
        createField(label, place.group, setGroup, hint),
        "groups",
        groupedPlaces.map((candidate) => candidate.group),
      );
    queryOne("#place div").replaceChildren(
      createField(
        "Name",
        place.name,
        (name) => {
          place.name = name;
        },
        place.cells[0]?.toUpperCase(),
      ),
      ...createSelectField("It is a", tables, place.table, (key) => {
        place.table = key;
      }),
      ...findTable(tables, place.table).details.map((definition) => createDetailField(definition)),
      ...createSelectField("It is part of a", groups, place.group_table, setGroupTable),
      ...(groupTable
        ? [
            groupField,
            ...groupTable.details.map(([key, ...attributes]) =>
              createDetailField([`group.${key}`, ...attributes], listGroupMembers),
            ),
          ]
        : []),
    );
    if (shouldFocusName) {
      queryOne("#place input").focus({ preventScroll: matchMedia("(min-width: 60rem)").matches });
      queryOne("#place input").select();
    }
  }

  /** Redraw and save the draft. Consecutive edits in the same `input` form one undo step. */
  function handleChange(input) {
    const [previousJson, currentJson] = [form.elements.draft.value, JSON.stringify(draft)];
    if (previousJson && previousJson !== currentJson && !(input && input === handleChange.lastInput))
      undoStack.push(previousJson);
    handleChange.lastInput = input;
    drawMarkers();
    if (previousJson !== currentJson) saveDraft();
  }

  function saveDraft() {
    form.elements.draft.value = JSON.stringify(draft);
    const hadUnsavedChanges = hasUnsavedChanges;
    hasUnsavedChanges = form.elements.draft.value !== savedDraftJson;
    if (hasUnsavedChanges) localStorage.setItem(storageKey, form.elements.draft.value);
    else if (hadUnsavedChanges) localStorage.removeItem(storageKey); // Otherwise it may hold another tab's draft.
    queryOne("#restored").hidden ||= !hasUnsavedChanges;
    form.querySelector(".said").replaceChildren();
    queryOne("[data-do=undo]").hidden = !undoStack.length;
    queryOne("#faults").ariaBusy = "true";
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(validateDraft, DEBOUNCE_MS);
  }

  /** POST the draft to `path` and return the JSON response. On failure, show the error and return undefined. */
  async function postDraft(path, extraFields = {}, messageContainer = form) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ draft: form.elements.draft.value, ...extraFields }))
      body.set(name, value);
    const response = await Desk.sendRequest(`${baseUrl}/${path}`, body);
    return response.ok ? response.json() : void Desk.showMessage(messageContainer, await response.text());
  }

  /** Validate the draft in two requests: first for errors, which is fast, then for the preview and its warnings. */
  async function validateDraft() {
    if (pendingDraftJson) return;
    pendingDraftJson = form.elements.draft.value;
    for (const extraFields of [{}, { drawn: "" }]) {
      const result = await postDraft("try", extraFields);
      if (!result || pendingDraftJson !== form.elements.draft.value) break;
      renderValidation(result);
      if (result.faults.length || result.svg) {
        queryOne("#faults").ariaBusy = null;
        break;
      }
    }
    const isStale = pendingDraftJson !== form.elements.draft.value;
    pendingDraftJson = null;
    if (isStale) validateDraft();
  }

  function renderValidation({ faults: errors, warnings, svg, effects }) {
    const renderItem = ({ message }, className) =>
      createElement(
        "li",
        { className },
        ...message.split("`").map((segment, index) => (index % 2 ? createElement("code", {}, segment) : segment)),
      );
    const items = [
      ...errors.map((error) => renderItem(error, "loss")),
      ...effects.map((message) => renderItem({ message }, "")),
      ...warnings.map((warning) => renderItem(warning, "quiet")),
    ];
    const overflowItems =
      items.length > 8 ? [createElement("li", { className: "quiet" }, `And ${items.length - 8} more.`)] : [];
    queryOne("#faults").replaceChildren(
      ...(errors.length ? [] : [createElement("li", {}, "Yes. It is ready to play.")]),
      ...items.slice(0, 8),
      ...overflowItems,
    );
    invalidKeys = new Set([...errors, ...warnings].map(({ place }) => place));
    queryOne("#preview img").hidden = !svg;
    if (svg) queryOne("#preview img").src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    queryOne("#preview p").textContent = svg ? "" : errors.length ? "It is drawn once it can be played." : "Drawing…";
    drawMarkers();
  }

  function resizeGrid() {
    const [columnCount, rowCount] = [queryOne("#columns"), queryOne("#rows")].map((input) =>
      Math.min(Math.max(Math.round(input.value), input.min), input.max),
    );
    draft.rows = Array.from({ length: rowCount }, (_, row) =>
      Array.from({ length: columnCount }, (_, column) => draft.rows[row]?.[column] ?? "."),
    );
    const remainingCells = new Set(canvas.background.cells.map((cell) => cell.name));
    for (const place of [...draft.places])
      if (!(place.cells = place.cells.filter((cell) => remainingCells.has(cell))).length) removePlace(place);
    handleChange();
    openDraft(draft);
  }

  function showToolControls() {
    const [tool, backgroundKind] = [getCheckedValue("tool"), isGrid() ? "grid" : draft.ground];
    for (const element of queryAll("[data-tool], [data-on]")) {
      element.hidden =
        (element.dataset.tool ?? tool) !== tool || !(element.dataset.on ?? backgroundKind).includes(backgroundKind);
    }
    queryOne("#hint").textContent = queryOne("[name=tool]:checked").dataset.hint;
    queryOne("#preview").hidden = tool !== "look";
    finishOutline(false);
    selectPlace(null);
  }

  function openDraft(newDraft, shouldKeepView = false) {
    [queryOne("#editor").hidden, queryOne("#grounds").hidden] = [!newDraft, !!newDraft];
    if (!newDraft) return queryOne("[data-do=resume]")?.toggleAttribute("hidden", !draft);
    const isSameBackground =
      draft?.ground === newDraft.ground && JSON.stringify(draft.letters) === JSON.stringify(newDraft.letters);
    [draft, pendingOutline] = [newDraft, null];
    canvas.background = MapBackgrounds.createBackground(draft, baseUrl);
    queryOne("#canvas").dataset.ground = draft.ground;
    if (!isSameBackground) {
      queryOne(`[name=tool][value=${isGrid() ? "paint" : "place"}]`).checked = true;
      queryOne("#terrains").replaceChildren(
        ...Object.entries({ ...draft.letters, "-": "" }).map(([letter, terrain]) =>
          createElement(
            "label",
            {},
            createElement("input", { type: "radio", name: "terrain", value: letter, checked: letter === "~" }),
            createSvgElement(
              "svg",
              { viewBox: "0 0 30 20", class: "map-svg" },
              createSvgElement("rect", { width: 30, height: 20, class: getTerrainClass(terrain) }),
            ),
            terrain || "no cell",
          ),
        ),
      );
    }
    if (isGrid()) [queryOne("#columns").value, queryOne("#rows").value] = [draft.rows[0].length, draft.rows.length];
    showToolControls();
    const points = draft.places
      .filter((place) => place.at)
      .map((place, index, [firstPlace]) =>
        canvas.background.toCanvas(place.at, canvas.background.toCanvas(firstPlace.at)),
      );
    if (shouldKeepView && isSameBackground) canvas.updateView();
    else if (new Set(points.map(String)).size > 1 && draft.ground !== "picture") canvas.fitToPoints(points, 0.7);
    else canvas.fitToPoints(canvas.background.extentPoints);
    canvas.renderBackground();
    saveDraft();
  }

  function createDraft(backgroundKind, overrides = {}) {
    const rows = ["earth", "picture", "plain"].includes(backgroundKind)
      ? []
      : Array.from({ length: 7 }, () => Array(9).fill("."));
    if (draft) undoStack.push(JSON.stringify(draft));
    openDraft({
      ground: backgroundKind,
      fresh: true,
      rows,
      letters: config.letters,
      shifted: 1,
      places: [],
      joins: [],
      starts: {},
      ...overrides,
    });
  }

  /** Replace the draft with the map in `files`. The previous draft stays on the undo stack. */
  async function importFiles(files) {
    const fields = Object.fromEntries([...files].map((file, index) => [`file-${index}`, file]));
    for (const element of queryAll("#import .said, #import-notes")) element.replaceChildren();
    const result = await Desk.runWithProgress("Reading the map", () => postDraft("import", fields, queryOne("#import")));
    if (!result) return;
    createDraft(result.draft.ground, result.draft);
    const notes = ["The map is imported. Change what you like, and then choose Save the map.", ...result.notes];
    queryOne("#import-notes").replaceChildren(...notes.map((note) => createElement("li", {}, note)));
  }

  const actions = {
    undo: () => openDraft(JSON.parse(undoStack.pop()), true),
    afresh: () => openDraft(null),
    resume: () => openDraft(draft, true),
    remove: function removeSelectedPlace() {
      removePlace(selectedPlace);
      selectPlace(null);
      handleChange();
    },
    borders: async function computeBorders() {
      const result = await Desk.runWithProgress("Drawing", () => postDraft("borders"));
      if (!result) return;
      const otherConnections = draft.joins.filter(([, , kind]) => kind !== connectionKinds[0]);
      const newPairs = result.pairs.filter(
        (pair) => !otherConnections.some((connection) => pair.every((key) => connection.includes(key))),
      );
      draft.joins = [...newPairs.map((pair) => [...pair, connectionKinds[0]]), ...otherConnections];
      handleChange();
    },
  };

  document.addEventListener("click", ({ target }) => {
    const { ground: backgroundKind, zoom, do: action } = target.closest("button")?.dataset ?? {};
    if (backgroundKind === "chart") createDraft("plain", { is_chart: true });
    else if (backgroundKind) createDraft(backgroundKind);
    if (zoom) canvas.zoomBy(+zoom);
    actions[action]?.();
  });
  document.addEventListener("change", async ({ target }) => {
    if (target.name === "tool") {
      showToolControls();
      handleChange();
    }
    if (target.matches("#columns, #rows")) resizeGrid();
    if (target.id === "go" && target.value) {
      const [west, south, east, north] = target.value.split(" ").map(Number);
      canvas.fitToPoints(
        [
          [west, north],
          [east, south],
        ].map((corner) => canvas.background.toCanvas(corner)),
      );
      target.value = "";
    }
    if (target.id === "map-file" && target.files.length) {
      await importFiles(target.files);
      target.value = "";
    }
    if (target.id === "picture" && target.files.length) {
      const uploadResult = await Desk.runWithProgress("Reading the picture", () =>
        postDraft("picture", { picture: target.files[0] }, queryOne("#grounds")),
      );
      target.value = "";
      if (uploadResult && draft?.fresh && uploadResult.picture === draft.picture) openDraft(draft);
      else if (uploadResult) createDraft("picture", uploadResult);
    }
  });
  for (const eventType of ["dragover", "dragleave", "drop"])
    document.addEventListener(eventType, (event) => {
      if (!queryOne("#import") || event.target.id === "picture" || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault(); // Otherwise the browser navigates to a dropped file.
      queryOne(".drop-zone").classList.toggle("active", eventType === "dragover");
      if (eventType === "drop") importFiles(event.dataTransfer.files);
    });
  form.addEventListener("desk:sent", () => localStorage.removeItem(storageKey));

  const storedDraft = JSON.parse(localStorage.getItem(storageKey));
  if (storedDraft && config.draft) undoStack.push(savedDraftJson);
  queryOne("#restored").hidden = !storedDraft;
  openDraft(storedDraft ?? config.draft);
})();
