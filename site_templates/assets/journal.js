/* Progressive enhancements for every page. The script runs before the first paint, so the colour scheme never flashes. */
(() => {
  const rootElement = document.documentElement;
  const queryAll = (selector, container = document) => [...container.querySelectorAll(selector)];
  const accessStorage = (callback) => {
    try {
      return callback(localStorage);
    } catch {
      return null; // the browser may deny storage access; a setting then lasts only for this page
    }
  };
  const savedScheme = accessStorage((storage) => storage.getItem("fasti-scheme"));
  if (savedScheme) rootElement.dataset.scheme = savedScheme;

  function enableButtons(selector, onClick, container) {
    for (const button of queryAll(selector, container)) {
      button.closest("[hidden]").hidden = false;
      button.addEventListener("click", () => onClick(button));
    }
  }

  function toggleColourScheme() {
    const isDark = rootElement.dataset.scheme
      ? rootElement.dataset.scheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    rootElement.dataset.scheme = isDark ? "light" : "dark";
    accessStorage((storage) => storage.setItem("fasti-scheme", rootElement.dataset.scheme));
  }

  /* Share the page URL with the Web Share API if available, else copy it. If that fails, show it in a prompt. */
  async function sharePage(button) {
    const url = document.querySelector("link[rel=canonical]")?.href ?? location.href;
    try {
      if (navigator.share) return await navigator.share({ title: document.title, url });
      await navigator.clipboard.writeText(url);
      button.textContent = "Link copied";
    } catch (error) {
      if (error.name !== "AbortError") prompt("Copy this link", url);
    }
  }

  /* Scroll the one-row navigation menu to the current page's link, and fade each edge that overflows. */
  function initScrollingMenu() {
    const menu = document.querySelector(".masthead ul");
    const currentLink = menu.querySelector("[aria-current]");
    const updateOverflowClasses = () => {
      menu.classList.toggle("more-before", menu.scrollLeft > 2);
      menu.classList.toggle("more-after", menu.scrollLeft < menu.scrollWidth - menu.clientWidth - 2);
    };
    document.fonts.ready.then(() => {
      if (currentLink) menu.scrollLeft = currentLink.offsetLeft - (menu.clientWidth - currentLink.offsetWidth) / 2;
      updateOverflowClasses();
    });
    menu.addEventListener("scroll", updateOverflowClasses, { passive: true });
    addEventListener("resize", updateOverflowClasses);
  }

  /* Return the stored id of the reader's player, or null. The order form uses the same localStorage key. */
  const loadPlayerId = () => accessStorage((storage) => JSON.parse(storage.getItem(rootElement.dataset.campaign)));

  function showPlayerStatus(playerId) {
    for (const checkbox of queryAll("input[data-me]")) checkbox.checked = checkbox.value === playerId;
    for (const select of queryAll("select[data-me]")) {
      const panel = select.closest(".panel");
      const option = [...select.options].find(({ value }) => value && value === playerId);
      const taskItems = queryAll("[data-whose]", panel);
      const playerTasks = taskItems.filter((task) => option && task.dataset.whose.split(" ").includes(playerId));
      const [statusElement, link] = panel.querySelector(".yours").children;
      select.value = option ? playerId : "";
      for (const task of taskItems) task.classList.toggle("mine", playerTasks.includes(task));
      for (const form of queryAll("[data-form]", panel))
        form.search = option ? new URLSearchParams({ player: playerId }) : "";
      statusElement.parentElement.hidden = !option;
      if (!option) continue;
      const dueTasks = playerTasks.filter((task) => task.matches(".due"));
      const pendingLabels = [...new Set(dueTasks.map((task) => task.dataset.owed))];
      statusElement.textContent = pendingLabels.length
        ? `You owe ${pendingLabels.join(" and ")}.`
        : playerTasks.length
          ? "Your part is in."
          : "You owe nothing just now.";
      link.href = option.dataset.page;
    }
  }

  function initPlayerControls() {
    for (const control of queryAll("[data-me]")) {
      control.closest("[hidden]").hidden = false;
      control.addEventListener("change", () => {
        const playerId = control.matches("select, :checked") ? control.value || null : null;
        accessStorage((storage) => storage.setItem(rootElement.dataset.campaign, JSON.stringify(playerId)));
        showPlayerStatus(playerId);
      });
    }
    showPlayerStatus(loadPlayerId());
    addEventListener("pageshow", () => showPlayerStatus(loadPlayerId())); // the back/forward cache restores stale state
  }

  /* Convert each deadline to the browser's time zone. The original text, in the club's zone, becomes the tooltip. */
  function localiseTimes(container) {
    const formatOptions = {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "short",
    };
    for (const time of queryAll("time[data-local]", container)) {
      time.title = time.textContent;
      time.textContent = new Date(time.dateTime).toLocaleString([], formatOptions);
    }
  }

  function initContent(container) {
    enableButtons("[data-print]", () => print(), container);
    localiseTimes(container);
  }

  addEventListener("DOMContentLoaded", () => {
    enableButtons("button[data-scheme]", toggleColourScheme);
    enableButtons("[data-share]", sharePage);
    initScrollingMenu();
    initPlayerControls();
    initContent(document);
  });
  addEventListener("fasti:view", ({ target }) => initContent(target));
})();
