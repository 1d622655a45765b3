from contextlib import contextmanager
from io import BytesIO

import pytest
from PIL import Image

from engine.rulesets import list_rule_set_ids
from engine.rulesets import load_rule_set as load_rules
from tests.mail.builders import (
    INVASION,
    MARCH,
    build_message,
    create_campaign,
    get_turn_directory,
    import_messages,
    load_message,
    load_replay,
    run_checked,
    update_yaml,
)
from tests.support import play_campaign, run_fasti, write_file

ALL_ADDRESSES = ["ann@example.org", "bob@example.org", "cyd@example.org"]


def write_reports(campaign_directory, *options):
    output_directory = campaign_directory.parent / "out"
    for stale_path in output_directory.glob("*.eml"):
        stale_path.unlink()
    run_checked("mail", "write", campaign_directory, "--out", output_directory, *options)
    return {path.stem.split("-")[2]: load_message(path) for path in sorted(output_directory.glob("*.eml"))}


def get_bodies(message):
    """Return the plain text and HTML bodies of `message`."""
    return message.get_body(["plain"]).get_content(), message.get_body(["html"]).get_content()


@pytest.mark.slow
def test_report_has_text_html_and_map(tmp_path):
    moves = {"moves": [{"from": "baetica", "to": "morena", "strength": 4}]}
    campaign_directory = create_campaign(
        tmp_path / "club", turns=[{"orders": {"ann": moves}}], site_url="https://example.org/rome"
    )
    run_checked("next", campaign_directory, "--deadline", "Friday")
    write_file(get_turn_directory(campaign_directory, 2) / "orders/cyd.yaml", INVASION)
    messages = write_reports(campaign_directory)
    assert [message["To"].addresses[0].addr_spec for message in messages.values()] == ALL_ADDRESSES
    for text in get_bodies(messages["bob"]):
        assert all(
            expected in text for expected in ("Morena", "Friday", "Your orders for turn 2", "rome/orders/index.html")
        )
        assert "Gauls" not in text and "ann@" not in text
    (image_part,) = (part for part in messages["bob"].walk() if part.get_content_type() == "image/png")
    assert Image.open(BytesIO(image_part.get_content())).width == 1400
    assert f"cid:{image_part['Content-ID'][1:-1]}" in get_bodies(messages["bob"])[1]


def test_reminder_goes_only_to_pending_players(plain_campaign, disabled_map_rendering):
    write_file(get_turn_directory(plain_campaign) / "orders/cyd.yaml", INVASION)
    assert list(write_reports(plain_campaign, "--reminder")) == ["ann", "bob"]
    run_checked("lock", plain_campaign)
    run_checked("next", plain_campaign)
    (message,) = write_reports(plain_campaign, "--reminder").values()
    assert "cyd@" in message["To"] and "fight it" in get_bodies(message)[0]


def test_unmarked_quotation_of_report_is_ignored(plain_campaign, disabled_map_rendering):
    report = write_reports(plain_campaign)["ann"]
    reply = build_message(
        "ann", f"Move 4 from Baetica to Morena\n\n{get_bodies(report)[0]}", subject=f"Re: {report['Subject']}"
    )
    assert import_messages(plain_campaign, reply).code == 0
    assert (get_turn_directory(plain_campaign) / "orders/ann.yaml").read_text() == MARCH


def test_names_are_escaped_in_headers_and_html(plain_campaign, disabled_map_rendering):
    name = 'Eve" <eve@example.org>,\r\nBcc: eve@example.org =?utf-8?q?=0ACc:_x?= <script>{{ 7 * 7 }} Ελένη'
    update_yaml(
        plain_campaign / "turns/campaign.yaml",
        lambda data: (data.update(title=name), data["players"]["ann"].update(name=name)),
    )
    message = write_reports(plain_campaign)["ann"]
    assert [address.addr_spec for address in message["To"].addresses] == ["ann@example.org"]
    assert [address.addr_spec for address in message["From"].addresses] == ["umpire@example.org"]
    assert not message["Bcc"] and not message["Cc"] and "<script>{{ 7 * 7 }} Ελένη" in message["Subject"]
    assert "<script>" not in get_bodies(message)[1] and "&lt;script&gt;{{ 7 * 7 }} Ελένη" in get_bodies(message)[1]


@pytest.mark.slow
@pytest.mark.parametrize("rules", list_rule_set_ids())
def test_report_hints_parse_and_secrets_stay_private_in_every_rule_set(tmp_path, rules, disabled_map_rendering):
    """Each player replies with the first example sentence in their report."""
    players = ["ann", "bob", "cyd", "dan", "eve"][: load_rules(rules).seats[0]]
    campaign_directory = create_campaign(
        tmp_path / "club", {"title": "By mail", "rules": rules} | load_rules(rules).opening(players)
    )
    recorded_count = 0
    for _ in range(4):
        replay, messages = load_replay(campaign_directory), write_reports(campaign_directory)
        secrets_by_player = {player: set(replay.rules.secrets(replay.current.after, player)) for player in players}
        for player, message in messages.items():
            text = get_bodies(message)[0]
            assert {
                secret for secret in set().union(*secrets_by_player.values()) if secret in text
            } == secrets_by_player[player]
            if hints := [line for line in text.split("STANDINGS")[0].splitlines() if line.startswith("    ")]:
                result = import_messages(
                    campaign_directory,
                    build_message(player, hints[0], subject=f"Re: {message['Subject']}"),
                    options=["--json"],
                )
                (report,) = result.json["letters"]
                assert [problem for problem in report["problems"] if problem["rule"] == "mail"] == []
                recorded_count += bool(report["done"])
        run_checked("lock", campaign_directory) if replay.state == "open" else None
        run_checked("next", campaign_directory, "--dice-battles", *["--defaults"] * (replay.state != "open"))
        if load_replay(campaign_directory).state == "over":
            break
    assert recorded_count


@pytest.mark.slow
def test_secret_start_changes_only_owners_report(tmp_path):
    rules = load_rules("dba-cities")
    campaign = {"title": "Cities", "rules": rules.id, "dice": "umpire"} | rules.opening(["ann", "bob", "cyd"])
    menus = {player: rules.menu(play_campaign(campaign).position, player).options for player in campaign["players"]}
    starts = {
        player: [option.value for option in menu if option.path == ("start_at",)] for player, menu in menus.items()
    }
    contents_by_run = []
    for city in starts["ann"][:2]:
        lots = dict.fromkeys(("centre", "order"), ("bob", "cyd", "ann"))
        orders = {player: {"start_at": starts[player][0]} for player in ("bob", "cyd")} | {"ann": {"start_at": city}}
        messages = write_reports(
            create_campaign(tmp_path / city / "club", campaign, [{"orders": orders, "dice": lots}])
        )
        leaf_parts = {
            player: [part for part in message.walk() if not part.is_multipart()] for player, message in messages.items()
        }
        contents_by_run.append({player: [part.get_content() for part in parts] for player, parts in leaf_parts.items()})
    assert [player for player in contents_by_run[0] if contents_by_run[0][player] != contents_by_run[1][player]] == [
        "ann"
    ]


@pytest.fixture
def configured_smtp_server(plain_campaign, smtp_server, disabled_map_rendering):
    @contextmanager
    def start_server(tls="starttls"):
        with smtp_server(tls) as recorder:
            update_yaml(plain_campaign / "private/mail.yaml", lambda data: data.update(smtp=recorder.settings))
            yield recorder

    return start_server


def send_reports(campaign_directory, *options):
    return run_fasti(
        "mail", "write", campaign_directory, "--out", campaign_directory.parent / "out", "--send", *options
    )


@pytest.mark.slow
@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_report_is_delivered_once_over_tls(plain_campaign, configured_smtp_server, tls):
    with configured_smtp_server(tls) as recorder:
        assert send_reports(plain_campaign).code == 0
        write_file(get_turn_directory(plain_campaign) / "orders/ann.yaml", MARCH)
        assert "Already sent to ann" in send_reports(plain_campaign).output
        assert recorder.recipients == ALL_ADDRESSES
        run_checked("lock", plain_campaign)
        run_checked("next", plain_campaign)
        assert send_reports(plain_campaign).code == 0 and recorder.recipients == ALL_ADDRESSES * 2


@pytest.mark.slow
@pytest.mark.parametrize("failure", ["refuse", "hang up early"])
def test_sending_resumes_after_failure_without_duplicates(plain_campaign, configured_smtp_server, failure):
    with configured_smtp_server() as recorder:
        recorder.failures["bob@example.org"] = failure
        assert send_reports(plain_campaign).code == 1 and "bob@example.org" not in recorder.recipients
        assert send_reports(plain_campaign).code == 0 and sorted(recorder.recipients) == ALL_ADDRESSES


def test_uncertain_delivery_is_resent_only_on_request(plain_campaign, configured_smtp_server):
    with configured_smtp_server() as recorder:
        recorder.failures["bob@example.org"] = "hang up late"
        assert send_reports(plain_campaign).code == 1
        assert "may or may not" in send_reports(plain_campaign).output and recorder.recipients == ALL_ADDRESSES
        assert send_reports(plain_campaign, "--again", "--player", "bob").code == 0 and recorder.recipients[3:] == [
            "bob@example.org"
        ]


def test_sending_requires_tls(plain_campaign, configured_smtp_server):
    with configured_smtp_server(None) as recorder:
        assert "offers no TLS" in send_reports(plain_campaign).output and not recorder.recipients


def test_sending_requires_trusted_certificate(plain_campaign, configured_smtp_server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with configured_smtp_server() as recorder:
        assert "CERTIFICATE_VERIFY_FAILED" in send_reports(plain_campaign).output and not recorder.recipients


def test_smtp_password_is_read_from_environment(plain_campaign, configured_smtp_server, monkeypatch):
    with configured_smtp_server() as recorder:
        monkeypatch.setenv("FASTI_SMTP_PASSWORD", "not-the-word")
        result = send_reports(plain_campaign)
        assert "refused the login" in result.output and "not-the-word" not in result.output
        monkeypatch.delenv("FASTI_SMTP_PASSWORD")
        assert "FASTI_SMTP_PASSWORD" in send_reports(plain_campaign).output and not recorder.recipients
