/* Interactive maps: pan and zoom, the details card, and the timeline.
 *
 * For other scripts, a map's <figure> dispatches a cancelable "map:tap" event with {place, side},
 * and its `fastiMap` property has these methods:
 *   highlightPlaces(ids)       highlights places, and gives them priority in hit testing
 *   setPreferredPlaces(ids)    gives places a lower priority in hit testing, with no highlight
 *   showCard(title, ...nodes)  shows `nodes` in the card, which is always visible; showCard(null) closes it
 *   selectPlace(id), showPlaceDetails(id), drawArrows([{from, to, kind, colour}]), zoomToPlaces(ids),
 *   getPosition(id), getMembers(id)
 * A realm id is accepted wherever a place id is. A timeline's <figure> also dispatches "map:step" with {stepIndex}.
 */
(() => {
  "use strict";
  const LEGIBLE_SCALE = 0.48; // pixels per base map unit at which labels are legible
  const MIN_OVERVIEW_SCALE = 0.39; // a map whose fit scale is below this opens zoomed in
  const TOUCH_TOLERANCE_PX = 16; // maximum distance from a touch to the marker that it hits
  const MOUSE_TOLERANCE_PX = 7;
  const MAX_SCALE = 1.8;
  const DRAG_THRESHOLD_PX = 6; // pointer movement below this is still a tap
  const PLAYBACK_INTERVAL_MS = 1300;
  const clamp = (value, minimum, maximum) => Math.min(Math.max(value, minimum), maximum);
  const computeMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const createTextElement = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  function createSvgElement(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  /** Replace each placeholder in `container` with the fragments that it names in the site's shared map script. */
  function expandSharedMarkup(container) {
    const joinFragments = (indices) => indices.split(" ").map((index) => window.fastiSharedMarkup[index]).join("");
    for (const path of container.querySelectorAll("[data-subpaths]")) {
      path.setAttribute("d", joinFragments(path.dataset.subpaths));
      delete path.dataset.subpaths;
    }
    for (const placeholder of container.querySelectorAll("[data-shared]")) {
      placeholder.outerHTML = joinFragments(placeholder.dataset.shared);
    }
  }

  class Camera {
    constructor(viewport, svg) {
      const { width, height } = svg.viewBox.baseVal;
      Object.assign(this, { viewport, svg, width, height, x: width / 2, y: height / 2, zoom: 1 });
      new ResizeObserver(() => this.setView()).observe(viewport);
    }

    get fitScale() {
      const { width, height } = this.viewport.getBoundingClientRect();
      return Math.min(width / this.width, height / this.height);
    }

    get scale() {
      return this.fitScale * this.zoom;
    }

    setView(x = this.x, y = this.y, zoom = this.zoom) {
      if (!this.fitScale) return;
      this.zoom = clamp(zoom, 1, Math.max(2, MAX_SCALE / this.fitScale));
      const [previousFitScale, previousScale] = [this.fitScale, this.scale];
      this.viewport.classList.toggle("zoomed", this.zoom > 1); // this class may change the viewport's aspect ratio
      if (this.zoom > 1 && this.fitScale !== previousFitScale)
        this.zoom = Math.max(1.01, previousScale / this.fitScale);
      const bounds = this.viewport.getBoundingClientRect();
      this.visibleWidth = Math.min(bounds.width / this.scale, this.width);
      this.visibleHeight = Math.min(bounds.height / this.scale, this.height);
      this.x = clamp(x, this.visibleWidth / 2, this.width - this.visibleWidth / 2);
      this.y = clamp(y, this.visibleHeight / 2, this.height - this.visibleHeight / 2);
      this.isGestureActive ? this.applyTransform() : this.updateViewBox();
    }

    updateViewBox() {
      const viewBox = [
        this.x - this.visibleWidth / 2,
        this.y - this.visibleHeight / 2,
        this.visibleWidth,
        this.visibleHeight,
      ];
      this.svg.setAttribute("viewBox", viewBox.map((value) => +value.toFixed(1)).join(" "));
      this.svg.style.cssText = "";
      this.renderedView = { x: this.x, y: this.y, scale: this.scale };
    }

    /** Apply a CSS transform to the last rendered view. Updating the viewBox is too slow during a gesture. */
    applyTransform() {
      const [deltaX, deltaY] = [this.renderedView.x - this.x, this.renderedView.y - this.y].map(
        (units) => units * this.scale,
      );
      const transform = `translate(${deltaX}px, ${deltaY}px) scale(${this.scale / this.renderedView.scale})`;
      this.svg.style.cssText = `will-change: transform; transform: ${transform}`;
    }

    beginGesture() {
      this.isGestureActive = this.hasMoved = true;
    }

    endGesture() {
      if (this.isGestureActive) this.updateViewBox();
      this.isGestureActive = false;
    }

    panBy(deltaX, deltaY) {
      this.setView(this.x + deltaX / this.scale, this.y + deltaY / this.scale);
    }

    /** Zoom by `factor`, keeping the map point under (`clientX`, `clientY`) fixed on the screen. */
    zoomAt(factor, { clientX, clientY }) {
      const bounds = this.viewport.getBoundingClientRect();
      const [deltaX, deltaY] = [clientX - bounds.left - bounds.width / 2, clientY - bounds.top - bounds.height / 2];
      const [x, y] = [this.x + deltaX / this.scale, this.y + deltaY / this.scale];
      this.setView(x, y, this.zoom * factor);
      this.setView(x - deltaX / this.scale, y - deltaY / this.scale);
    }

    zoomBy(factor) {
      this.endGesture();
      this.setView(this.x, this.y, this.zoom * factor);
    }

    fitToPoints(points) {
      if (!points.length) return;
      const [xValues, yValues] = [0, 1].map((axis) => points.map((point) => point[axis]));
      const [left, right, top, bottom] = [
        Math.min(...xValues),
        Math.max(...xValues),
        Math.min(...yValues),
        Math.max(...yValues),
      ];
      const fittingScale = Math.min(
        this.viewport.clientWidth / (right - left + 180),
        this.viewport.clientHeight / (bottom - top + 180),
      );
      this.setView(
        (left + right) / 2,
        (top + bottom) / 2,
        Math.min(fittingScale, Math.max(0.55, this.fitScale)) / this.fitScale,
      );
    }
  }

  /**
   * Bind pointer and wheel gestures to `widget`. A one-finger drag scrolls the page until the map captures touch
   * input (class "held"), after a tap, a pinch, a horizontal drag or a button press.
   */
  function bindGestures(widget) {
    const { viewport, camera, figure } = widget;
    const pointers = new Map();
    let downEvent, dragDistance, wheelTimer;
    const measurePointers = () => {
      const [firstPointer, secondPointer = firstPointer] = pointers.values();
      const pinchDistance = Math.hypot(
        firstPointer.clientX - secondPointer.clientX,
        firstPointer.clientY - secondPointer.clientY,
      );
      return {
        clientX: (firstPointer.clientX + secondPointer.clientX) / 2,
        clientY: (firstPointer.clientY + secondPointer.clientY) / 2,
        pinchDistance,
      };
    };
    addEventListener("pointerdown", (event) => {
      if (!pointers.size && !event.target.closest(".map-view, .map-bar, .map-card")) widget.setTouchCapture(false);
      if (event.button || !camera.svg.contains(event.target)) return;
      if (!pointers.size) [downEvent, dragDistance] = [event, 0];
      pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => {
      if (!pointers.has(event.pointerId)) return;
      const previous = measurePointers();
      pointers.set(event.pointerId, event);
      const current = measurePointers();
      dragDistance += Math.hypot(
        current.clientX - previous.clientX,
        current.clientY - previous.clientY,
        current.pinchDistance - previous.pinchDistance,
      );
      if (dragDistance < (event.pointerType === "mouse" ? DRAG_THRESHOLD_PX : 2 * DRAG_THRESHOLD_PX)) return;
      if (event.pointerType !== "mouse" && !figure.matches(".held")) {
        if (
          !current.pinchDistance &&
          Math.abs(current.clientX - downEvent.clientX) < 2 * Math.abs(current.clientY - downEvent.clientY)
        )
          return;
        widget.setTouchCapture(true);
      }
      camera.beginGesture();
      camera.panBy(previous.clientX - current.clientX, previous.clientY - current.clientY);
      if (previous.pinchDistance) camera.zoomAt(current.pinchDistance / previous.pinchDistance, current);
    });
    for (const eventType of ["pointerup", "pointercancel"]) {
      addEventListener(eventType, (event) => pointers.delete(event.pointerId) && !pointers.size && camera.endGesture());
    }
    viewport.addEventListener(
      "touchmove",
      (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
      { passive: false },
    );
    camera.svg.addEventListener("click", (event) => {
      // Browsers snap a touch click to a nearby link, so use the coordinates of the pointerdown event.
      const { clientX, clientY, pointerType } = downEvent ?? event;
      if (!downEvent || !camera.hasMoved)
        widget.dispatchTap(
          widget.findTapTarget(clientX, clientY, pointerType === "touch" ? TOUCH_TOLERANCE_PX : MOUSE_TOLERANCE_PX),
          clientY,
        );
      widget.setTouchCapture(true);
      downEvent = null;
    });
    camera.svg.addEventListener("pointerdown", () => {
      camera.hasMoved = pointers.size > 0;
    });
    camera.svg.addEventListener("dblclick", (event) => camera.zoomAt(2, event));
    // Without a modifier key, the wheel scrolls the page unless the viewport has focus.
    viewport.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey && document.activeElement !== viewport) return;
        if (event.ctrlKey || event.deltaY < 0 || camera.zoom > 1) event.preventDefault();
        camera.beginGesture();
        camera.zoomAt(Math.exp(-clamp(event.deltaY, -40, 40) / 150), event);
        clearTimeout(wheelTimer);
        wheelTimer = setTimeout(() => camera.endGesture(), 150);
      },
      { passive: false },
    );
  }

  function createArrow([x1, y1], [x2, y2], kind, colour) {
    const [controlX, controlY] = [(x1 + x2) / 2 + (y2 - y1) / 5, (y1 + y2) / 2 - (x2 - x1) / 5];
    const angle = Math.atan2(y2 - controlY, x2 - controlX);
    const headOffset = Math.min(34, Math.hypot(x2 - x1, y2 - y1) / 3);
    const [x, y] = [x2 - headOffset * Math.cos(angle), y2 - headOffset * Math.sin(angle)];
    const pathData = `M${x1} ${y1}Q${controlX} ${controlY} ${x} ${y}`;
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI}) scale(${kind === "invasion" ? 1.4 : 1})`;
    return createSvgElement(
      "g",
      { class: `arrow a-${kind}` },
      createSvgElement("path", { d: pathData, class: "under" }),
      createSvgElement("path", { d: "M19 0L-8 13L-1 0L-8-13z", class: "head", fill: colour, transform }),
      createSvgElement("path", { d: pathData, stroke: colour }),
    );
  }

  class MapWidget {
    constructor(figure) {
      this.figure = figure;
      this.viewport = figure.querySelector(".map-view");
      this.svg = this.viewport.querySelector("svg");
      this.card = figure.querySelector(".map-card");
      this.realms = new Map(Object.entries(JSON.parse(figure.dataset.realms)));
      this.places = new Map([...figure.querySelectorAll("[data-id]")].map((item) => [item.dataset.id, item]));
      [this.highlightLayer, this.selectionLayer, this.arrowLayer] = ["lit", "chosen", "drawn"].map((name) =>
        createSvgElement("g", { class: name }),
      );
      this.svg.querySelector(".layer-names").before(this.highlightLayer, this.selectionLayer);
      this.svg.querySelector(".layer-names").after(this.arrowLayer);
      this.viewport.classList.add("live");
      this.priorityIds = { highlighted: new Set(), preferred: new Set() };
      this.camera = new Camera(this.viewport, this.svg);
    }

    getMembers(id) {
      return this.places.has(id) ? [id] : (this.realms.get(id)?.split(" ") ?? []);
    }

    getPosition(id) {
      const points = this.getMembers(id).map((place) => this.places.get(place).dataset.at.split(" ").map(Number));
      if (points.length) return [0, 1].map((axis) => computeMean(points.map((point) => point[axis])));
      const piece = this.svg.querySelector(`.layer-pieces [data-place="${CSS.escape(id)}"]`);
      return piece?.getAttribute("transform").match(/-?\d+/g).map(Number);
    }

    expandRealms(ids) {
      return [...ids].flatMap((id) => (this.getMembers(id).length ? this.getMembers(id) : [id]));
    }

    createOutlines(ids) {
      return this.expandRealms(ids)
        .filter((id) => this.getPosition(id))
        .map((id) => {
          const shape = this.svg.querySelector(`[data-place="${CSS.escape(id)}"]`);
          const [cx, cy] = this.getPosition(id);
          const radius = Math.max(shape.getBBox().width / 2 + 9, 22);
          return shape.id
            ? createSvgElement("use", { href: `#${shape.id}` })
            : createSvgElement("circle", { cx, cy, r: radius });
        });
    }

    highlightPlaces(ids) {
      this.priorityIds.highlighted = new Set(this.expandRealms(ids));
      this.highlightLayer.replaceChildren(...this.createOutlines(this.priorityIds.highlighted));
    }

    setPreferredPlaces(ids) {
      this.priorityIds.preferred = new Set(this.expandRealms(ids));
    }

    setTouchCapture(isCaptured) {
      this.figure.classList.toggle("held", isCaptured);
    }

    selectPlace(id) {
      this.selectionLayer.replaceChildren(...this.createOutlines(id ? [id] : []));
    }

    zoomToPlaces(ids) {
      this.camera.fitToPoints([...ids].map((id) => this.getPosition(id)).filter(Boolean));
    }

    drawArrows(moves) {
      const drawableMoves = moves.filter(({ from, to }) => this.getPosition(from) && this.getPosition(to));
      this.arrowLayer.replaceChildren(
        ...drawableMoves.map(({ from, to, kind = "march", colour = "currentColor" }) =>
          createArrow(this.getPosition(from), this.getPosition(to), kind, colour),
        ),
      );
    }

    /**
     * Return the {place, side} that a tap at screen point (`x`, `y`) targets: a marker or label within about
     * `tolerance` pixels, else the nearest region. Return {} if there is none.
     */
    findTapTarget(x, y, tolerance) {
      const candidates = [];
      for (const marker of this.svg.querySelectorAll("g[data-place], [data-name]")) {
        const { left, right, top, bottom, width } = marker.getBoundingClientRect();
        const distance = Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom));
        const { place, name, side } = marker.dataset;
        const cost = name
          ? 1 + 3 * distance
          : distance * (marker.matches(".town") ? 1 : 1.5) + Math.abs(x - left - width / 2) / 100;
        if (width && distance < 1.5 * tolerance) candidates.push({ place: place ?? name, side, cost });
      }
      for (const radius of [0, tolerance / 2, tolerance, 1.5 * tolerance]) {
        for (let direction = 0; direction < (radius ? 8 : 1); direction++) {
          const elements = document.elementsFromPoint(
            x + radius * Math.cos((direction * Math.PI) / 4),
            y + radius * Math.sin((direction * Math.PI) / 4),
          );
          const region = elements.find((element) => element.matches("path[data-place]"));
          if (region) candidates.push({ place: region.dataset.place, cost: tolerance + 2 * radius });
        }
      }
      const { highlighted, preferred } = this.priorityIds;
      const computeWeightedCost = ({ place, side, cost }) => {
        if (highlighted.has(place)) return cost;
        if (preferred.has(place)) return highlighted.size ? 3 * cost + (side ? 0 : tolerance / 2) : cost;
        return cost + (highlighted.size ? tolerance + 1 : preferred.size ? tolerance / 2 : 0);
      };
      return candidates.sort((first, second) => computeWeightedCost(first) - computeWeightedCost(second))[0] ?? {};
    }

    dispatchTap({ place, side }, clientY = 0) {
      this.lastTapY = clientY;
      const event = new CustomEvent("map:tap", { bubbles: true, cancelable: true, detail: { place, side } });
      if (!place || this.figure.dispatchEvent(event)) this.showPlaceDetails(place);
    }

    /**
     * Show `title` and `nodes` in the card, or close it if `title` is null. On a phone the card is fixed to the
     * bottom of the screen, or to the top if it would cover the tapped point.
     */
    showCard(title, ...nodes) {
      this.detailedPlace = null;
      this.card.replaceChildren();
      if (title === null) return;
      this.card.append(
        createTextElement("b", title),
        ...nodes,
        this.figure.querySelector("template").content.cloneNode(true),
      );
      this.card.classList.toggle(
        "high",
        this.lastTapY > Math.max(innerHeight / 2, innerHeight - this.card.offsetHeight - TOUCH_TOLERANCE_PX),
      );
      if (getComputedStyle(this.card).position !== "fixed") this.card.scrollIntoView({ block: "nearest" });
    }

    /** Show the lines of the map's text description that concern `place` in the card. Close it if `place` is empty. */
    showPlaceDetails(place) {
      if (place || this.detailedPlace) this.selectPlace(place);
      if (!place) return this.showCard(null);
      const hiddenPhase = this.figure.querySelector("[value=before]:checked") ? "after" : "before";
      const items = this.figure.querySelectorAll(`ul:not(.${hiddenPhase}) > [data-about~="${CSS.escape(place)}"]`);
      const lines = [...items].map((item) => item.textContent);
      const placeItem = this.places.get(place);
      const name = placeItem?.firstChild.textContent ?? lines[0]?.split(":")[0] ?? "";
      const details = lines.map((line) => (line.startsWith(`${name}: `) ? line.slice(name.length + 2) : line));
      this.showCard(
        name,
        ...[...details, placeItem?.lastChild.textContent ?? ""].map((line) => createTextElement("p", line)),
      );
      this.detailedPlace = place;
      this.card.classList.toggle("right", this.getPosition(place)?.[0] < this.camera.x);
    }

    /** Centre on `focusIds`, else on the largest cluster of markers. By default, zoom in only if the map is illegible. */
    focusView(focusIds, zoom = this.camera.fitScale < MIN_OVERVIEW_SCALE ? LEGIBLE_SCALE / this.camera.fitScale : 1) {
      // Priority: battles, then moves, then other markers, then (in a turn with no events) troop counters.
      const queryVisible = (selector) => [...this.svg.querySelectorAll(`:is(.always, .after) > :is(${selector})`)];
      const markerGroups = [".battle, .fallen", ".arrow:not(.a-route)", ".mark:not(.laurel)", ".counter"].map(
        queryVisible,
      );
      const markerPoints = (markerGroups.find((elements) => elements.length) ?? [])
        .map((marker) => marker.querySelector(".head")?.getAttribute("d") ?? marker.getAttribute("transform"))
        .map((geometry) => geometry.match(/-?\d+/g).slice(0, 2).map(Number));
      const focusPoints = focusIds.map((id) => this.getPosition(id)).filter(Boolean);
      const points = focusPoints.length ? focusPoints : markerPoints;
      const clusterRadius =
        Math.min(this.viewport.clientWidth, this.viewport.clientHeight) / (zoom * this.camera.fitScale) / 2.5;
      const clusters = points.map(([x, y]) =>
        points.filter((neighbour) => Math.hypot(neighbour[0] - x, neighbour[1] - y) < clusterRadius),
      );
      const [cluster] = focusPoints.length ? clusters : clusters.sort((first, second) => second.length - first.length);
      const computeCentroid = (clusterPoints) =>
        [0, 1].map((axis) => computeMean(clusterPoints.map((point) => point[axis])));
      let [x, y] = cluster ? computeCentroid(cluster) : [];
      // A battle near the focus places belongs to the headline, so shift the view to avoid clipping it.
      const measureDistance = (point) => Math.hypot(point[0] - x, point[1] - y);
      const [battle] = markerGroups[0].length
        ? [...markerPoints].sort((first, second) => measureDistance(first) - measureDistance(second))
        : [];
      if (battle && measureDistance(battle) < 2 * clusterRadius) [x, y] = computeCentroid([[x, y], battle, battle]);
      this.camera.setView(x, y, zoom);
    }

    /** Dispatch a tap on the place nearest to the centre of the viewport, for keyboard users. */
    tapCentrePlace() {
      const measureDistance = (id) =>
        Math.hypot(this.getPosition(id)[0] - this.camera.x, this.getPosition(id)[1] - this.camera.y);
      const [place] = [...this.places.keys()].sort((first, second) => measureDistance(first) - measureDistance(second));
      this.dispatchTap({ place });
    }
  }

  const frameRequests = new Map();

  /** Return a promise of the timeline's frame `stepIndex`. It is a script, because file:// pages cannot use fetch. */
  function loadFrame(stepIndex) {
    if (!frameRequests.has(stepIndex)) {
      const script = Object.assign(document.createElement("script"), { src: `${stepIndex}.js` });
      const promise = new Promise((resolve, reject) => {
        script.onload = () => resolve(window.fastiFrames[stepIndex]);
        script.onerror = () => {
          frameRequests.delete(stepIndex); // so that the next request retries
          reject(new Error(`Cannot load ${script.src}`));
        };
      });
      document.head.append(script);
      frameRequests.set(stepIndex, promise);
    }
    return frameRequests.get(stepIndex);
  }

  function initTimeline(widget, timelineBar) {
    const steps = JSON.parse(timelineBar.querySelector("script").textContent);
    const [slider, playButton, caption] = ["input", "[data-do=play]", "a"].map((selector) =>
      timelineBar.querySelector(selector),
    );
    let timer = null;
    const renderFrame = (stepIndex, { parts, focus: focusIds }, zoom) => {
      const [title, url] = steps[stepIndex];
      for (const layer of widget.figure.querySelectorAll("[data-part]")) layer.innerHTML = parts[layer.dataset.part];
      expandSharedMarkup(widget.figure);
      Object.assign(caption, { textContent: title, href: url });
      widget.svg.setAttribute("aria-label", `Map: ${title}`);
      widget.showPlaceDetails(widget.detailedPlace);
      widget.focusView(focusIds, zoom);
    };
    const showStep = async (requestedIndex, zoom) => {
      slider.value = requestedIndex;
      const stepIndex = +slider.value;
      const [title, url] = steps[stepIndex];
      slider.setAttribute("aria-valuetext", title);
      widget.viewport.ariaBusy = "true";
      widget.figure.dispatchEvent(new CustomEvent("map:step", { bubbles: true, detail: { stepIndex } }));
      const frame = window.fastiFrames?.[stepIndex] ?? (await loadFrame(stepIndex).catch(() => null));
      if (stepIndex !== +slider.value) return; // a later request has superseded this one
      if (frame) renderFrame(stepIndex, frame, zoom);
      else Object.assign(caption, { textContent: `The map could not be loaded. ${title}`, href: url });
      widget.viewport.ariaBusy = "false";
      for (const adjacentIndex of [stepIndex - 1, stepIndex + 1]) {
        if (steps[adjacentIndex] && !window.fastiFrames?.[adjacentIndex]) loadFrame(adjacentIndex).catch(() => null);
      }
    };
    const saveStepToUrl = () => {
      const namedParameters = location.hash.slice(1).split("&").filter((parameter) => parameter.includes("="));
      history.replaceState(history.state, "", `#${[...namedParameters, `turn-${slider.value}`].join("&")}`);
    };
    const restoreStepFromUrl = () => showStep(location.hash.match(/[#&]turn-(\d+)$/)?.[1] ?? slider.max);
    const goToStep = (stepIndex) => {
      showStep(stepIndex, widget.camera.zoom);
      saveStepToUrl();
    };
    const isLastStep = () => slider.value === slider.max;
    const stopPlayback = () => {
      clearInterval(timer);
      timer = null;
      playButton.setAttribute("aria-pressed", false);
    };
    const moveBySteps = (offset) => {
      stopPlayback();
      goToStep(+slider.value + offset);
    };
    const togglePlayback = () => {
      if (timer) return stopPlayback();
      goToStep(isLastStep() ? 0 : +slider.value + 1);
      playButton.setAttribute("aria-pressed", true);
      timer = setInterval(() => {
        goToStep(+slider.value + 1);
        if (isLastStep()) stopPlayback();
      }, PLAYBACK_INTERVAL_MS);
    };
    slider.addEventListener("input", () => {
      stopPlayback();
      showStep(slider.value, widget.camera.zoom);
    });
    slider.addEventListener("change", saveStepToUrl);
    addEventListener("hashchange", () => {
      stopPlayback();
      if (widget.figure.isConnected) restoreStepFromUrl();
    });
    addEventListener("pagehide", stopPlayback);
    restoreStepFromUrl();
    return { back: () => moveBySteps(-1), on: () => moveBySteps(1), play: togglePlayback };
  }

  /** Download the SVG at `link` with its background image embedded as a data URL; the site's copy only links to it. */
  async function downloadStandaloneSvg(link) {
    const fetchBlob = async (url) => (await fetch(url)).blob();
    const svgText = await (await fetchBlob(link.href)).text();
    const imageUrl = svgText.match(/<image href="([^"]+)"/)[1];
    const reader = new FileReader();
    reader.readAsDataURL(await fetchBlob(new URL(imageUrl, link.href)));
    await new Promise((resolve) => {
      reader.onload = resolve;
    });
    const svgBlob = new Blob([svgText.replace(imageUrl, reader.result)], { type: "image/svg+xml" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(svgBlob), download: "map.svg" }).click();
  }

  function initMap(figure) {
    expandSharedMarkup(figure);
    const widget = (figure.fastiMap = new MapWidget(figure));
    const { viewport, camera } = widget;
    const timelineBar = figure.querySelector(".map-film");
    for (const element of figure.querySelectorAll("[hidden]")) element.hidden = false;
    const createZoomAction = (factor) => () => {
      camera.zoomBy(factor);
      widget.setTouchCapture(true);
    };
    const dismissCard = () => {
      widget.showPlaceDetails(null);
      widget.setTouchCapture(false);
    };
    const actions = {
      in: createZoomAction(1.6),
      out: createZoomAction(1 / 1.6),
      all: createZoomAction(0),
      close: dismissCard,
      ...(timelineBar && initTimeline(widget, timelineBar)),
    };
    const keyBindings = {
      "+": actions.in,
      "=": actions.in,
      "-": actions.out,
      0: actions.all,
      Escape: actions.close,
      ArrowLeft: () => camera.panBy(-40, 0),
      ArrowRight: () => camera.panBy(40, 0),
      ArrowUp: () => camera.panBy(0, -40),
      ArrowDown: () => camera.panBy(0, 40),
      Enter: () => widget.tapCentrePlace(),
    };
    figure.addEventListener("click", (event) => actions[event.target.closest("[data-do]")?.dataset.do]?.());
    figure.querySelector("a[download]")?.addEventListener("click", (event) => {
      if (!widget.svg.querySelector("image") || location.protocol === "file:") return;
      event.preventDefault();
      downloadStandaloneSvg(event.currentTarget);
    });
    figure.addEventListener("change", () => widget.detailedPlace && widget.showPlaceDetails(widget.detailedPlace));
    viewport.addEventListener("keydown", (event) => {
      if (event.target !== viewport || !keyBindings[event.key] || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      keyBindings[event.key]();
    });
    Object.assign(viewport, { tabIndex: 0, role: "group", ariaLabel: "Map: arrows move it, plus and minus zoom" });
    bindGestures(widget);
    new IntersectionObserver((entries) => entries.at(-1).isIntersecting || dismissCard()).observe(viewport);
    if (!timelineBar) widget.focusView(JSON.parse(figure.dataset.focus));
  }

  document.querySelectorAll("figure.map").forEach(initMap);
  addEventListener("fasti:view", ({ target }) => target.querySelectorAll("figure.map").forEach(initMap));
})();
