"""The allow-list of endpoints that an umpire who plays a double-blind campaign may request while the truth is covered.

Every other endpoint is blocked, so a new one is blocked by default. A listed view receives the player's projection from
`context.get_valid_campaign`, and must filter any data from another source to what that player knows.
"""

PUBLIC_ENDPOINTS = frozenset({
    "static",
    "assets",
    "manual.show_page",
    "map.serve_map_asset",
    "publishing.serve_preview_file",
    "start.show_start_page",
    "start.start_new_campaign",
    "start.open_campaign",
    "start.start_demonstration",
    "truth.show_uncover_page",
    "truth.uncover_truth",
    "truth.cover_truth",
})  # fmt: skip
"""The endpoints that serve only public data. `truth_cover.enforce_cover` allows them without loading the campaign."""

VIEWER_ENDPOINTS = frozenset({
    "now.show_dashboard",
    "now.set_deadline",
    "answers.show_order_form",
    "answers.show_submitted_orders",
    "answers.enter_orders",
    "answers.show_battle_form",
    "players.list_players",
    "players.show_player",
    "players.show_private_page",
    "players.serve_private_page",
    "players.show_link",
    "players.replace_link",
    "players.send_links",
    "players.add_note",
    "post.show_mail",
    "post.show_message",
    "post.dismiss_message",
    "post.send_reply",
    "publishing.show_publishing",
    "publishing.show_preview",
    "publishing.show_hosting_guide",
    "publishing.show_site_status",
    "publishing.check_site",
    "publishing.set_remote",
    "publishing.export_site",
    "publishing.download_archive",
    "recovery.show_recovery_key",
    "recovery.download_recovery_key",
    "recovery.back_up_keys",
})  # fmt: skip
"""The endpoints whose pages, results and errors depend only on the player's knowledge and the request."""

BLIND_ACTION_TITLES = {
    "now.lock_turn": "The turn is locked.",
    "now.advance_turn": "The turn has gone as far as it can.",
    "now.answer_automatically": "Auto-resolved.",
    "now.accept_result": "The result is in.",
    "answers.enter_battle": "The result is in.",
    "post.fetch_mail": "Any new mail has been read.",
    "post.import_mail": "The messages have been read.",
    "post.accept_message": "The interpretation is entered.",
    "post.send_mail": "Any mail that was due has been tried.",
    "schedule.extend_deadline": "The deadline is extended.",
    "schedule.run_scheduler": "The update is finished.",
    "schedule.pull_remote": "This is how it stands on GitHub.",
    "publishing.publish_campaign": "Publishing is finished.",
    "publishing.connect_host": "Published.",
}
"""The endpoints of the actions that operate on the unprojected campaign, each with the constant title that replaces its
result. Their errors are withheld, except `BadArgument` and `StaleStateError`.
"""
