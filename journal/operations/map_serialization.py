"""Conversion of a draft to map file data. Data that the editor does not show is preserved from the saved map."""

import re
from copy import deepcopy
from itertools import count
from typing import Any

from engine.kernel.grids import GAP_LETTER, TERRAIN_BY_LETTER, WATER_TERRAINS, derive_place_id, format_cell_reference
from engine.kernel.map_geometry_models import MapFile
from engine.kernel.map_plans import MapPlan, PlaceTable, RawMapping, coerce_to_list
from engine.kernel.text import format_title, slugify
from journal.operations.map_draft import GRID_SHAPES, DraftPlace, MapDraft, get_detail_text, get_place_entries


def make_place_id(name: str) -> str:
    return slugify(re.sub(r"\W+", " ", re.sub("['’]", "", name)))


class MapSerializer:
    """A converter from `draft` to map file data.

    `saved_draft` is the draft of `saved_data`. Place ids are derived from names, unless `preserve_ids` is true because
    turns refer to them.
    """

    def __init__(
        self, plan: MapPlan, draft: MapDraft, saved_data: RawMapping, saved_draft: MapDraft | None, preserve_ids: bool
    ) -> None:
        self.plan, self.draft, self.is_grid = plan, draft, draft.ground in GRID_SHAPES
        self.saved_data = {} if draft.fresh else saved_data
        self.saved_draft = saved_draft if saved_draft and not draft.fresh else MapDraft(ground=draft.ground)
        self.saved_places = {place.key: place for place in self.saved_draft.places}
        land_cells = self._find_land_cells()
        self.places = [place for place in draft.places if not self.is_grid or land_cells.intersection(place.cells)]
        self.ids: dict[str, str] = {}
        """The place ids, by draft key."""
        for place in sorted(self.places, key=lambda place: place.key not in self.saved_places):
            old_place = self.saved_places.get(place.key)
            self.ids[place.key] = (
                place.key
                if old_place and (preserve_ids or old_place.name == place.name)
                else self._generate_place_id(place)
            )

    def build_map_data(self) -> RawMapping:
        map_data = self._update_place_references(deepcopy(self.saved_data)) | self._build_background_data()
        entries = get_place_entries(self.saved_data, self.plan)
        tables = {table.key: dict[str, RawMapping]() for table in self.plan.tables}
        for place in self.places:
            entry = self._build_place_entry(place, deepcopy(entries.get(place.key, ("", {}))[1]))
            table = tables.get(place.table, tables[self.plan.tables[0].key])
            if entry or not self.is_grid:
                table[self.ids[place.key]] = table.get(self.ids[place.key], {}) | entry
        map_data |= {key: table for key, table in tables.items() if table or key in map_data or not self.is_grid}
        for kind in self.plan.pairs:
            _set_or_delete_key(
                map_data, kind, [[first_id, second_id] for first_id, second_id in self._list_joins(kind)]
            )
        for group_table in self.plan.groups:
            _set_or_delete_key(
                map_data, group_table.key, self._update_groups(group_table, map_data.get(group_table.key) or {})
            )
        # Grid places need no entries, but `plan.finish` needs the named places and the starting places.
        starting_keys = {key for keys in self.draft.starts.values() for key in keys}
        primary_table_key = self.plan.tables[0].key
        required_places = {
            self.ids[place.key]: None for place in self.places if place.name or place.key in starting_keys
        }
        final_data = self.plan.finish(
            map_data | {primary_table_key: required_places | map_data.get(primary_table_key, {})}
        )
        return (
            final_data | {primary_table_key: map_data[primary_table_key]}
            if primary_table_key in map_data
            else {name: value for name, value in final_data.items() if name != primary_table_key}
        )

    def _generate_place_id(self, place: DraftPlace) -> str:
        if self.is_grid:
            return derive_place_id(place.name) or place.cells[0]
        stem, used_ids = (
            make_place_id(place.name) or "place",
            {*self.ids.values(), *self.saved_places.keys() - {place.key}},
        )
        used_ids -= self.saved_places.keys() - {draft_place.key for draft_place in self.places}
        return next(id for suffix in count(1) if (id := stem if suffix == 1 else f"{stem}-{suffix}") not in used_ids)

    def _find_land_cells(self) -> set[str]:
        """Return the references of the draft's grid cells that are passable, and are therefore places."""
        impassable_terrains = {
            GAP_LETTER,
            *WATER_TERRAINS,
            *map(slugify, coerce_to_list(self.saved_data.get("grid", {}).get("impassable"))),
        }
        return {
            format_cell_reference(column, row)
            for row, letters in enumerate(self.draft.rows)
            for column, letter in enumerate(letters)
            if self.draft.letters.get(letter, GAP_LETTER) not in impassable_terrains
        }

    def _update_place_references(self, map_data: RawMapping) -> RawMapping:
        """Return `map_data` with references to renamed places updated, and references to deleted places removed. Its
        nested entries are modified in place.
        """
        key = self.plan.tables[0].key
        for table in (table for table in map_data.values() if isinstance(table, dict)):
            for entry in (entry for entry in table.values() if isinstance(entry, dict) and key in entry):
                old_ids = [slugify(place_name) for place_name in coerce_to_list(entry[key])]
                if (
                    new_ids := [self.ids.get(id, id) for id in old_ids if id in self.ids or id not in self.saved_places]
                ) != old_ids:
                    entry[key] = new_ids
        removed_keys = self.saved_places.keys() - self.ids.keys()
        references = {
            name: slugify(value)
            for name, value in map_data.items()
            if isinstance(value, str) and name not in MapFile.model_fields
        }
        return {
            name: self.ids.get(references.get(name, ""), value)
            for name, value in map_data.items()
            if references.get(name) not in removed_keys
        }

    def _build_background_data(self) -> RawMapping:
        draft = self.draft
        if not self.is_grid:
            if draft.ground == "picture":
                return {"picture": draft.picture}
            return {"drawing": "chart" if draft.is_chart else draft.ground} if draft.fresh else {}
        grid = dict(self.saved_data.get("grid", {}))
        if draft.rows != self.saved_draft.rows:
            indents = [" " * (draft.ground == "hexes" and row % 2 == draft.shifted) for row in range(len(draft.rows))]
            grid[draft.ground] = [indent + " ".join(row) for indent, row in zip(indents, draft.rows, strict=True)]
        if draft.fresh:
            custom_letters = {key: value for key, value in draft.letters.items() if TERRAIN_BY_LETTER.get(key) != value}
            _set_or_delete_key(grid, "letters", custom_letters)
            _set_or_delete_key(grid, "first_column_lower", draft.ground == "flat-hexes" and draft.shifted == 0)
        named_places = [
            draft_place
            for draft_place in draft.places
            if draft_place.name and self.ids.get(draft_place.key) in (None, derive_place_id(draft_place.name))
        ]
        _set_or_delete_key(grid, "names", {cell: place.name for place in named_places for cell in place.cells})
        return {"grid": grid}

    def _build_place_entry(self, place: DraftPlace, entry: RawMapping) -> RawMapping:
        id, old_place = self.ids[place.key], self.saved_places.get(place.key, DraftPlace(key=""))
        if self.is_grid:
            has_implicit_id = id in (derive_place_id(place.name), *place.cells)
            _set_or_delete_key(
                entry, "name", None if has_implicit_id and id == derive_place_id(place.name) else place.name
            )
            _set_or_delete_key(entry, "at", None if has_implicit_id else place.cells)
        else:
            if place.name != old_place.name or id != place.key:
                _set_or_delete_key(entry, "name", None if place.name == format_title(id) else place.name)
            self._set_coordinates(place, old_place, entry)
        for table in self.plan.tables:
            for key, *_ in table.details:
                _set_place_field(entry, key, place.details.get(key, "") if place.table == table.key else "", old_place)
        for key in self.plan.mentions:
            _set_or_delete_key(entry, key, self._remap_mentioned_ids(entry.get(key)))
        for kind in (kind for kind in self.plan.joins if kind not in self.plan.pairs):
            _set_or_delete_key(entry, kind, self._list_neighbours(id, kind, entry.get(kind)))
        return entry

    def _remap_mentioned_ids(self, raw_value: Any) -> Any:
        """Return `raw_value`, a list of places or a mapping keyed by place, with the places' new ids."""
        ids = {slugify(place.name): self.ids[place.key] for place in self.places} | self.ids
        old_ids = [slugify(place_name) for place_name in coerce_to_list(raw_value)]
        if (new_ids := [ids.get(old_id, old_id) for old_id in old_ids]) == old_ids:
            return raw_value
        return dict(zip(new_ids, raw_value.values(), strict=True)) if isinstance(raw_value, dict) else new_ids

    def _set_coordinates(self, place: DraftPlace, old_place: DraftPlace, entry: RawMapping) -> None:
        """Write the outline of `place` to `entry` if it differs from that of `old_place`, and its position if that
        differs or `entry` has none. Use the position keys that `entry` already has.
        """
        if place.outline != old_place.outline:
            _set_or_delete_key(entry, "outline", [*map(self._round_point, place.outline)])
        if not place.at or (place.at == old_place.at and entry.keys() & {"at", "x", "anchors", "outline"}):
            return
        x, y = point = self._round_point(place.at)
        if "x" in entry or (self.draft.ground == "plain" and not entry.keys() & {"at", "anchors"}):
            entry |= {"x": x, "y": y}
        elif entry.get("anchors") and "at" not in entry:
            entry["anchors"][0] = point
        else:
            entry["at"] = point

    def _round_point(self, point: tuple[float, float]) -> list[float]:
        numbers = [round(number, {"earth": 3, "picture": 0}.get(self.draft.ground, 2)) for number in point]
        return [int(number) if number % 1 == 0 else number for number in numbers]

    def _list_joins(self, kind: str) -> list[tuple[str, str]]:
        joins = (join for join in self.draft.joins if join[2] == kind and {*join[:2]} <= self.ids.keys())
        return [
            (self.ids[first_key], self.ids[second_key])
            for first_key, second_key, _ in joins
            if self.ids[first_key] != self.ids[second_key]
        ]

    def _list_neighbours(self, id: str, kind: str, raw_value: Any) -> Any:
        """Return the neighbours of place `id` by connections of `kind`, or `raw_value` itself if they are unchanged."""
        old_ids = [slugify(neighbour) for neighbour in coerce_to_list(raw_value)]
        joins = [(first_id, second_id) for first_id, second_id in self._list_joins(kind) if id in (first_id, second_id)]
        new_ids = [
            second_id if first_id == id else first_id
            for first_id, second_id in joins
            if first_id == id or first_id in old_ids or self.plan.both_ends
        ]
        return raw_value if {*new_ids} == {*old_ids} else [*dict.fromkeys(new_ids)]

    def _update_groups(self, table: PlaceTable, groups: RawMapping) -> RawMapping:
        """Update `groups` of `table` in place with the draft's memberships and group details. Return them without any
        group that lost its last place.
        """

        def get_group_name(place: DraftPlace) -> str:
            return place.group if (place.group_table or self.plan.groups[0].key) == table.key else ""

        key = self.plan.tables[0].key
        ids_by_name = {make_place_id((group or {}).get("name") or id): id for id, group in groups.items()}
        for place in self.places:
            id, new_group_name = self.ids[place.key], get_group_name(place)
            old_group_name = get_group_name(self.saved_places.get(place.key, DraftPlace(key="")))
            if new_group_name != old_group_name and (old_group_id := ids_by_name.get(make_place_id(old_group_name))):
                groups[old_group_id][key] = [
                    member for member in coerce_to_list(groups[old_group_id][key]) if slugify(member) != id
                ]
            if not (name := make_place_id(new_group_name)):
                continue
            group = groups.setdefault(
                ids_by_name.setdefault(name, name),
                {} if new_group_name == format_title(name) else {"name": new_group_name},
            )
            if new_group_name != old_group_name:
                group[key] = [*coerce_to_list(group.get(key)), id]
            for detail in table.details:
                if (text := place.details.get(f"group.{detail.key}")) not in (None, get_detail_text(group, detail.key)):
                    _set_or_delete_key(group, detail.key, text)
        previous_group_ids = {
            ids_by_name.get(make_place_id(get_group_name(place))) for place in self.saved_draft.places
        }
        return {id: group for id, group in groups.items() if id not in previous_group_ids or group[key]}


def _set_or_delete_key(data: RawMapping, key: str, value: Any) -> None:
    if value:
        data[key] = value
    elif data.get(key):
        del data[key]


def _set_place_field(entry: RawMapping, key: str, text: str, old_place: DraftPlace) -> None:
    if (text := text.strip()) == old_place.details.get(key, ""):
        return
    outer_key, _, inner_key = key.partition(".")
    _set_or_delete_key(
        entry, outer_key, (entry.get(outer_key) or {}) | {inner_key: text} if text and inner_key else text
    )
