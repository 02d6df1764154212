import json
import re
import subprocess

import pytest

from support import BIN, ROOT, corpusmill, hub_file, prose, write_records


def settings_tables():
    """The tables of docs/settings.md, from the program."""
    lines = [
        re.fullmatch(r'(\S+) = (".*?"|\S+) +(.*)', line).groups() for line in corpusmill("settings").stdout.splitlines()
    ]
    rows = [f"| `{key}` | `{value}` | {text} |" for key, value, text in lines]
    return "\n".join(["| Setting | Default | Meaning |", "| --- | --- | --- |", *rows]) + "\n"


def test_the_settings_page_is_the_programs_list():
    assert (ROOT / "docs" / "settings.md").read_text().endswith(settings_tables())


def test_the_documented_commands_and_profile_work(cluster, tmp_path):
    for language in ("nn", "nb"):
        write_records(tmp_path / "corpus" / language / "1.jsonl.zst", prose(100))
    page = (ROOT / "docs" / "cluster.md").read_text()
    (tmp_path / "site.json").write_text(re.search(r"```jsonc\n(.*?)```", page, re.DOTALL)[1])
    commands = re.findall(r"^corpusmill run .*", page, re.MULTILINE)
    assert len(commands) >= 3
    for number, command in enumerate([*commands, f"{commands[0]} --site site.json"]):
        line = f"{BIN}/{command.replace('runs', f'runs{number}')} --wait"
        subprocess.run(line, shell=True, check=True, cwd=tmp_path)


@pytest.mark.parametrize("page", ["recipes.md", "migrating.md"])
def test_the_documented_recipes_work(cluster, tmp_path, page):
    for language in ("nn", "nb"):
        write_records(tmp_path / "corpus" / language / "1.jsonl.zst", prose(100))
    for name in ("gpt2", "bert-base-uncased"):
        (tmp_path / name).symlink_to(hub_file(name).parent)
    commands = re.findall(r"^corpusmill .*", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    assert commands
    for command in commands:
        wait = " --wait" if command.startswith("corpusmill run") else ""
        subprocess.run(f"{BIN}/{command}{wait}", shell=True, check=True, cwd=tmp_path)


def test_every_flag_and_setting_that_the_manual_names_exists():
    verbs = re.findall(r"^  ([a-z-]+) ", corpusmill("--help").stdout, re.MULTILINE)
    flags = set(re.findall(r"--[a-z0-9-]+", "".join(corpusmill(verb, "--help").stdout for verb in verbs)))
    settings = json.loads(corpusmill("settings", "--format", "json").stdout)
    groups = "|".join({key.split(".")[0] for key in settings if "." in key})
    for name in ("recipes", "data", "recovery"):
        page = (ROOT / "docs" / f"{name}.md").read_text()
        assert set(re.findall(r"--[a-z][a-z0-9-]+", page)) - {"--long"} <= flags, name
        named = re.findall(rf"[` ]((?:{groups})\.[a-z_]+)[`=]", page)
        assert {key for key in named if not key.endswith((".bin", ".json", ".model"))} <= set(settings), name


def test_a_runs_settings_can_be_given_to_another(corpus, out, tmp_path):
    corpusmill("run", "--input", corpus, "--output", out, "--backend", "local", "--until", "shard", "--seed", "7")
    (config := tmp_path / "c.json").write_text(corpusmill("settings", out, "--format", "json").stdout)
    corpusmill("run", "--config", config, "--output", tmp_path / "again")
    assert json.loads(corpusmill("settings", tmp_path / "again", "--format", "json").stdout) == json.loads(
        config.read_text()
    )


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
