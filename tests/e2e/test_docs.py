import json
import re
import subprocess

from support import BIN, ROOT, corpusmill, prose, write_records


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
