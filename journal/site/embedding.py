"""Embedding of the site's forms in another program's page, such as the umpire's desk."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from markupsafe import Markup, escape

from engine.kernel.files import BattleReport
from engine.kernel.menus import Menu, Selection
from journal import maps
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.order_form import FormMenu, OrderForm, build_embedded_order_form
from journal.site.result_form import build_result_form
from journal.site.theme import Theme
from journal.storage.campaign import Campaign


class Host:
    """A renderer of forms as HTML to place inside a `<form>`, each with its own submit button. The forms send
    nothing. They keep a draft in the tab's sessionStorage until the `<form>` receives a `desk:sent` event.

    The embedding page must serve the site's `assets` directory under the URL prefix `root`, and link
    assets/journal.css.
    """

    def __init__(self, campaign: Campaign, root: str = "/") -> None:
        self._campaign, self._url_prefix, self._theme = campaign, root, Theme(campaign.replay)

    def order_form(self, player: str | None, start: Mapping[str | None, Sequence[Selection]] | None = None) -> Markup:
        """Return the form for the orders or decisions of `player`, or of the umpire if `player` is None.

        It is empty if there is no current turn. It posts `sheet` as YAML, and a page can contain only one. `start` has
        the initial selections: for a decision under its key, and for orders under None. In a double-blind
        campaign, a player's form and its map show only what that player knows.
        """
        if player and self._campaign.replay.is_hidden and not self._campaign.replay.viewer:
            return Host(self._campaign.project_for_player(player), self._url_prefix).order_form(player, start)
        return self._render_order_form(
            build_embedded_order_form(self._campaign, self._theme.player_styles, player, start or {})
        )

    def render_menu_form(self, key: str, menu: Menu) -> Markup:
        """Return a form for the umpire to answer `menu`, or empty markup if there is no current turn.

        It posts `sheet` as a decision does, with the answer under `key`.
        """
        if not (form := build_embedded_order_form(self._campaign, self._theme.player_styles, None, {})):
            return Markup()
        umpire_view = replace(form.players[0], papers=[FormMenu(key, "", menu)])
        return self._render_order_form(OrderForm(replace(form.turn, open=False), [umpire_view]))

    def _render_order_form(self, form: OrderForm | None) -> Markup:
        replay = self._campaign.replay
        if not (turn := replay.current):
            return Markup()
        scene = replay.rules.scene(turn.after, turn.public_events)
        figure = maps.render_figure(scene, self._theme.player_styles, turn.before.date)
        return self._render_template("order_form.html", form=form, figure=figure, has_map=scene.board.is_worth_drawing)

    def result_form(self, key: str, start: BattleReport | None = None) -> Markup:
        """Return the result form for the battle `key`, filled in from `start`. It is empty unless that battle is
        pending.

        It posts `report` as JSON: an entry for `battles` in results.yaml.
        """
        form = build_result_form(self._campaign.replay, key, self._theme.vocabulary["facts"])
        return self._render_template(
            "result_form.html", form=form.prefill_from_report(start) if form and start else form
        )

    def _render_template(self, template: str, **values: Any) -> Markup:
        html = self._theme.env.get_template(template).render(hosted=True, **values)
        return Markup(html.replace(SITE_ROOT_PLACEHOLDER, str(escape(self._url_prefix))))
